if vim.g.loaded_nimfasele or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_nimfasele = true

-- No server starts for a buffer without a file type. A pattern of negative priority yields to any other rule.
for extension, filetype in pairs({ vtt = 'vtt', mdx = 'mdx', arb = 'json' }) do
  vim.filetype.add({ pattern = { ['.*%.' .. extension] = { filetype, { priority = -1 } } } })
end

vim.api.nvim_create_user_command('NimfaseleFixAll', function(call)
  require('nimfasele').fix_all(nil, call.range > 0 and call.line1 or nil, call.line2)
end, { desc = 'Mend every confident spacing finding', range = true })

for name, command in pairs({
  NimfaseleCleanUp = { 'clean_up', 'Mend letters and punctuation marks too' },
  NimfaseleProofread = { 'proofread', 'Step through the findings' },
  NimfaseleTakeBack = { 'take_back', 'Take back the last quick fix that changed the settings' },
  NimfaseleOpen = { 'open', 'Open the file in the right-to-left editor, in a browser' },
  NimfaseleSummary = { 'summary', 'List the counts by rule and the spellings used both ways' },
  NimfaseleFixEntry = { 'fix_entry', "Offer the fixes of the summary's entry" },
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
