---@type vim.lsp.Config
return {
  cmd = { 'nimfasele-ls' },
  root_markers = { 'nimfasele.toml', '.git' },
  -- There is no list of file types: the server is given each buffer that holds Persian, and says which are prose.
  root_dir = function(buffer, start)
    require('nimfasele.start').when_needed(buffer, start)
  end,
  -- Neovim would draw an isolate as <2068>.
  settings = { nimfasele = { prose_only = true, direction_isolates = false } },
  handlers = {
    -- For the quick fixes that write to a settings file.
    ['workspace/executeCommand'] = function(error, done, context)
      require('nimfasele.server').tell_done(error, done, context)
    end,
  },
  before_init = function(params)
    -- Neovim 0.11 does not pull again when settings change, so have the server push.
    params.capabilities.textDocument.diagnostic = nil
  end,
  on_init = function(client)
    -- Neovim would hand `gq` to the server, which wraps no lines.
    client.server_capabilities.documentRangeFormattingProvider = nil
  end,
}
