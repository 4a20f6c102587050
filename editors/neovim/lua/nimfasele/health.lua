local M = {}

function M.check()
  local health = vim.health
  health.start('nimfasele')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('Neovim 0.11 or later is needed')
  end

  local command = vim.lsp.config.nimfasele.cmd[1]
  if vim.fn.executable(command) == 0 then
    health.error(command .. ' is not on PATH', 'Install the nimfasele package; see :help nimfasele-setup')
  else
    local run = vim.system({ command, '--version' }, { text = true }):wait()
    if run.code == 0 then
      health.ok(vim.trim(run.stdout))
    else
      health.error(command .. ' does not run: ' .. run.stderr)
    end
  end

  if vim.lsp.get_clients({ name = 'nimfasele' })[1] then
    health.ok('the server is running')
  else
    health.warn('the server is not running', "Call vim.lsp.enable('nimfasele') and open a file that holds Persian")
  end

  if vim.o.arabicshape and not vim.o.termbidi then
    health.warn("'arabicshape' joins letters across a half-space", 'See :help nimfasele-display')
  elseif not vim.o.termbidi then
    health.info("In a terminal that handles right-to-left text, set 'termbidi'")
  end
end

return M
