--- Opens the buffer's file in the right-to-left editor, in a browser.
local server = require('nimfasele.server')

local M = {}

--- The `nimfasele` that lies beside the server, or else the one on PATH.
local function program()
  local command = vim.lsp.config.nimfasele.cmd
  local folder = type(command) == 'table' and vim.fs.dirname(vim.fn.exepath(command[1]))
  local beside = folder and folder ~= '.' and vim.fn.exepath(vim.fs.joinpath(folder, 'nimfasele')) or ''
  return beside ~= '' and beside or vim.fn.exepath('nimfasele')
end

local function telling(level)
  return function(_, lines)
    local text = vim.trim(table.concat(lines, '\n'))
    if text ~= '' then
      vim.notify('Nimfasele: ' .. text, level)
    end
  end
end

--- The page's server is a job, so it ends with Neovim.
function M.open()
  local buffer, file = vim.api.nvim_get_current_buf(), vim.api.nvim_buf_get_name(0)
  if file == '' or vim.bo.buftype ~= '' then
    return server.warn('this buffer has no file; write it first')
  elseif program() == '' then
    return server.warn('nimfasele is not on PATH; see :checkhealth nimfasele')
  end
  vim.cmd(vim.uv.fs_stat(file) and 'update' or 'write')
  vim.fn.jobstart({ program(), 'open', file }, {
    on_stdout = telling(vim.log.levels.INFO),
    on_stderr = telling(vim.log.levels.WARN),
  })
  vim.api.nvim_create_autocmd('FocusGained', {
    group = vim.api.nvim_create_augroup('nimfasele.browser' .. buffer, {}),
    buffer = buffer,
    command = 'checktime ' .. buffer,
    nested = true,
  })
end

return M
