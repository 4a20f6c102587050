local browser = require('nimfasele.browser')
local display = require('nimfasele.display')
local fixes = require('nimfasele.fixes')
local proofread = require('nimfasele.proofread')
local server = require('nimfasele.server')
local summary = require('nimfasele.summary')

local M = {
  fix_all = fixes.fix_all,
  clean_up = fixes.clean_up,
  proofread = proofread.step,
  summary = summary.summary,
  fix_entry = summary.fix_entry,
  take_back = server.take_back,
  open = browser.open,
  toggle_phrases = display.toggle_phrases,
  toggle_half_spaces = display.toggle_half_spaces,
}

---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  local group = vim.api.nvim_create_augroup('nimfasele.' .. buffer, {})
  vim.api.nvim_create_autocmd('BufWritePre', {
    group = group,
    buffer = buffer,
    callback = function()
      if vim.g.nimfasele_fix_on_save and server.client(buffer) then
        fixes.on_save(buffer)
      end
    end,
  })
  vim.api.nvim_create_autocmd('InsertCharPre', { group = group, buffer = buffer, callback = fixes.on_type })
  -- Neovim watches no files on Linux.
  vim.api.nvim_create_autocmd('BufWritePost', {
    group = vim.api.nvim_create_augroup('nimfasele.client' .. client.id, {}),
    pattern = 'nimfasele.toml',
    callback = function(event)
      local change = { uri = vim.uri_from_bufnr(event.buf), type = vim.lsp.protocol.FileChangeType.Changed }
      client:notify('workspace/didChangeWatchedFiles', { changes = { change } })
    end,
  })
  -- Neovim's own shaping joins letters across a half-space, so a mended word would look unmended.
  if not vim.api.nvim_get_option_info2('arabicshape', {}).was_set then
    vim.o.arabicshape = false
  end
  display.start()
end

return M
