--- Fix-all, clean-up, and correction while typing.
local server = require('nimfasele.server')

local M = {}

local OPTIONS = { tabSize = 4, insertSpaces = true }

---@param buffer integer
function M.on_save(buffer)
  server.edit(buffer, server.ask(buffer, 'textDocument/formatting', { options = OPTIONS }))
end

--- The range of a command. Where it is the last selection, its columns count too.
local function range_of(buffer, first, last)
  local from, to = vim.api.nvim_buf_get_mark(buffer, '<'), vim.api.nvim_buf_get_mark(buffer, '>')
  if vim.fn.visualmode() == 'v' and from[1] == first and to[1] == last then
    local encoding = server.client(buffer).offset_encoding
    local function position(line, byte, after)
      local text = vim.fn.getbufoneline(buffer, line)
      local before = text:sub(1, byte) .. (after and vim.fn.strcharpart(text:sub(byte + 1), 0, 1, 1) or '')
      return { line = line - 1, character = vim.str_utfindex(before, encoding) }
    end
    return { start = position(first, from[2]), ['end'] = position(last, math.min(to[2], vim.v.maxcol - 1), true) }
  end
  return { start = { line = first - 1, character = 0 }, ['end'] = { line = last, character = 0 } }
end

--- Asked for by hand, so it makes even a fix that was undone. Formatting, which a save asks for, spares that.
local function in_bulk(buffer, name)
  local start, by_hand = { line = 0, character = 0 }, vim.lsp.protocol.CodeActionTriggerKind.Invoked
  local context = { only = { ('source.%s.nimfasele'):format(name) }, diagnostics = {}, triggerKind = by_hand }
  local params = { range = { start = start, ['end'] = start }, context = context }
  local actions = server.ask(buffer, 'textDocument/codeAction', params) or {}
  server.perform(buffer, actions[1])
end

--- Mends the whole buffer, or the lines from `first` to `last`.
---@param buffer? integer
---@param first? integer
---@param last? integer
function M.fix_all(buffer, first, last)
  buffer = buffer or vim.api.nvim_get_current_buf()
  if not server.checks(buffer) then
    return
  elseif not first then
    return in_bulk(buffer, 'fixAll')
  end
  local params = { options = OPTIONS, range = range_of(buffer, first, last) }
  server.edit(buffer, server.ask(buffer, 'textDocument/rangeFormatting', params))
end

function M.clean_up()
  local buffer = vim.api.nvim_get_current_buf()
  if server.checks(buffer) then
    in_bulk(buffer, 'cleanUp')
  end
end

--- For InsertCharPre. Neovim 0.11 has no on-type formatting of its own.
function M.on_type()
  local buffer, typed = vim.api.nvim_get_current_buf(), vim.v.char
  local client = server.client(buffer)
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
      if vim.api.nvim_buf_is_valid(buffer) and tick == vim.b[buffer].changedtick then
        server.edit(buffer, edits)
      end
    end, buffer)
  end)
end

return M
