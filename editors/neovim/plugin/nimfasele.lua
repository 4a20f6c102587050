if vim.g.loaded_nimfasele or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_nimfasele = true

vim.filetype.add({ extension = { vtt = 'vtt' } })

for name, command in pairs({
  NimfaseleFixAll = { 'fix_all', 'Mend every confident spacing finding' },
  NimfaseleTogglePhrases = { 'toggle_phrases', 'Show or hide noun phrases' },
  NimfaseleToggleHalfSpaces = { 'toggle_half_spaces', 'Show or hide half-spaces' },
}) do
  vim.api.nvim_create_user_command(name, function()
    require('nimfasele')[command[1]]()
  end, { desc = command[2] })
end

vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('nimfasele', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'nimfasele' then
      require('nimfasele').attach(client, event.buf)
    end
  end,
})
