--- Shows noun phrases and half-spaces.
local M = {}

local HALF_SPACE = '\u{200c}'
local namespace = vim.api.nvim_create_namespace('nimfasele.half_spaces')

local function set_highlights()
  vim.api.nvim_set_hl(0, 'NimfaselePhrase', { link = 'DiffChange', default = true })
  vim.api.nvim_set_hl(0, 'NimfaseleAlternatePhrase', { link = 'DiffText', default = true })
  vim.api.nvim_set_hl(0, 'NimfaseleHalfSpace', { link = 'Special', default = true })
  vim.api.nvim_set_hl(0, 'NimfaseleCurrent', { link = 'IncSearch', default = true })
  for token, group in pairs({
    ['@lsp.type.nounPhrase'] = 'NimfaselePhrase',
    ['@lsp.typemod.nounPhrase.alternate'] = 'NimfaseleAlternatePhrase',
  }) do
    vim.api.nvim_set_hl(0, token, { link = vim.g.nimfasele_phrases == false and 'NimfaseleHidden' or group })
  end
end

--- A half-space has no width, so only virtual text can show it.
local function mark_half_spaces()
  local windows = vim.api.nvim_tabpage_list_wins(0)
  for _, window in ipairs(windows) do
    vim.api.nvim_buf_clear_namespace(vim.api.nvim_win_get_buf(window), namespace, 0, -1)
  end
  local mark = { virt_text = { { '·', 'NimfaseleHalfSpace' } }, virt_text_pos = 'inline' }
  local marked = {}
  for _, window in ipairs(vim.g.nimfasele_half_spaces and windows or {}) do
    local buffer = vim.api.nvim_win_get_buf(window)
    for line = vim.fn.line('w0', window), vim.fn.line('w$', window) do
      local place = buffer .. ':' .. line
      local text = not marked[place] and vim.fn.getbufoneline(buffer, line) or ''
      marked[place] = true
      for after in text:gmatch(HALF_SPACE .. '()') do
        vim.api.nvim_buf_set_extmark(buffer, namespace, line - 1, after - 1, mark)
      end
    end
  end
end

function M.start()
  local group = vim.api.nvim_create_augroup('nimfasele.display', {})
  vim.api.nvim_create_autocmd('ColorScheme', { group = group, callback = set_highlights })
  local events = { 'BufWinEnter', 'TabEnter', 'TextChanged', 'TextChangedI', 'WinScrolled' }
  vim.api.nvim_create_autocmd(events, { group = group, callback = mark_half_spaces })
  set_highlights()
  mark_half_spaces()
end

function M.toggle_phrases()
  vim.g.nimfasele_phrases = vim.g.nimfasele_phrases == false
  M.start()
end

function M.toggle_half_spaces()
  vim.g.nimfasele_half_spaces = not vim.g.nimfasele_half_spaces
  M.start()
end

return M
