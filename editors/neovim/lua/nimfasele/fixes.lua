--- Fix-all, and correction while typing.
local M = {}

local PATIENCE_MS = 10000
local OPTIONS = { tabSize = 4, insertSpaces = true }

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'nimfasele', bufnr = buffer })[1]
end

--- Waits for the server, so that a save which follows writes the mended text.
---@param buffer? integer
function M.fix_all(buffer)
  buffer = buffer or vim.api.nvim_get_current_buf()
  local client = M.client(buffer)
  if not client then
    return vim.notify('Nimfasele is not attached to this buffer; see :checkhealth nimfasele', vim.log.levels.WARN)
  end
  local tick = vim.b[buffer].changedtick
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer), options = OPTIONS }
  local response, failure = client:request_sync('textDocument/formatting', params, PATIENCE_MS, buffer)
  if response and response.result and tick == vim.b[buffer].changedtick then
    vim.lsp.util.apply_text_edits(response.result, buffer, client.offset_encoding)
  else
    vim.notify('Nimfasele fixed nothing: ' .. (failure or 'the text changed'), vim.log.levels.WARN)
  end
end

--- For InsertCharPre. Neovim 0.11 has no on-type formatting of its own.
function M.on_type()
  local buffer, typed = vim.api.nvim_get_current_buf(), vim.v.char
  local client = M.client(buffer)
  if not client or not vim.tbl_get(client.settings, 'nimfasele', 'fix_on_type') then
    return
  end
  local triggers = client.server_capabilities.documentOnTypeFormattingProvider
  if typed ~= triggers.firstTriggerCharacter and not vim.list_contains(triggers.moreTriggerCharacter, typed) then
    return
  end
  vim.schedule(function()
    local tick = vim.b[buffer].changedtick
    local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
    params.ch, params.options = typed, OPTIONS
    client:request('textDocument/onTypeFormatting', params, function(_, edits)
      if edits and edits[1] and vim.api.nvim_buf_is_valid(buffer) and tick == vim.b[buffer].changedtick then
        vim.go.undolevels = vim.go.undolevels -- starts a new undo step
        vim.lsp.util.apply_text_edits(edits, buffer, client.offset_encoding)
      end
    end, buffer)
  end)
end

return M
