--- Requests to the server. They wait for the answer, so that a save which follows writes the mended text.
local M = {}

local PATIENCE_MS = 5000

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'nimfasele', bufnr = buffer })[1]
end

function M.warn(message)
  vim.notify('Nimfasele: ' .. message, vim.log.levels.WARN)
end

--- The answer. There is none, and the user is told why, if the server fails or the text changes meanwhile.
---@param buffer integer
---@param method string
---@param params? table
function M.ask(buffer, method, params)
  local client = M.client(buffer)
  if not client then
    return M.warn('no Persian has been read in this buffer; see :checkhealth nimfasele')
  end
  local tick = vim.b[buffer].changedtick
  params = vim.tbl_extend('keep', { textDocument = vim.lsp.util.make_text_document_params(buffer) }, params or {})
  local response = client:request_sync(method, params, PATIENCE_MS, buffer)
  if not response or response.err then
    return M.warn(response and response.err.message or 'the server did not answer in time')
  elseif tick ~= vim.b[buffer].changedtick then
    return M.warn('the text changed meanwhile')
  end
  return response.result
end

--- Whether the buffer is checked. If it is not, the user is told why.
---@param buffer integer
function M.checks(buffer)
  local status = M.ask(buffer, 'nimfasele/status')
  if status and not status.checked then
    M.warn(status.reason)
  end
  return status and status.checked
end

--- A quickfix entry for the place of a range.
---@param buffer integer
---@param range lsp.Range
function M.entry(buffer, range)
  local location = { uri = vim.uri_from_bufnr(buffer), range = range }
  return vim.lsp.util.locations_to_items({ location }, M.client(buffer).offset_encoding)[1]
end

--- Starts a new undo step for the edits.
---@param buffer integer
---@param edits? lsp.TextEdit[]
function M.edit(buffer, edits)
  if edits and edits[1] then
    vim.go.undolevels = vim.go.undolevels
    vim.lsp.util.apply_text_edits(edits, buffer, M.client(buffer).offset_encoding)
  end
end

--- Neovim refuses the action's edit if it is for an older text.
---@param buffer integer
---@param action? lsp.CodeAction
---@return { message: string, undo: lsp.Command }? done What its command has done.
function M.perform(buffer, action)
  if action and not (action.edit or action.command) then
    action = M.ask(buffer, 'codeAction/resolve', action)
  end
  if action and action.edit then
    vim.go.undolevels = vim.go.undolevels
    vim.lsp.util.apply_workspace_edit(action.edit, M.client(buffer).offset_encoding)
  end
  if action and action.command then
    return M.ask(buffer, 'workspace/executeCommand', action.command)
  end
end

local last_done

--- Says what a quick fix's command has done, and keeps it for `take_back`.
---@type lsp.Handler
function M.tell_done(error, done, context)
  if error then
    M.warn(error.message)
  elseif done then
    last_done = { buffer = context.bufnr, undo = done.undo }
    vim.notify(('Nimfasele: %s (:NimfaseleTakeBack)'):format(done.message))
  end
end

function M.take_back()
  if not last_done then
    return M.warn('there is nothing to take back')
  end
  M.ask(last_done.buffer, 'workspace/executeCommand', last_done.undo)
  last_done = nil
end

return M
