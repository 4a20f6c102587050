---@type vim.lsp.Config
return {
  cmd = { 'nimfasele-ls' },
  filetypes = { 'text', 'markdown', 'tex', 'plaintex', 'html', 'srt', 'vtt', 'gitcommit' },
  root_markers = { 'nimfasele.toml', '.git' },
  before_init = function(params)
    -- Neovim 0.11 does not pull again when settings change, so have the server push.
    params.capabilities.textDocument.diagnostic = nil
  end,
}
