--- Steps through the findings, with one key for each choice.
local keys = require('nimfasele.keys')
local server = require('nimfasele.server')

local M = {}

local HINT = '<CR> fix   n next   p previous   u undo   q stop'
local namespace = vim.api.nvim_create_namespace('nimfasele.current')

local function is_before(one, other)
  return one.line < other.line or one.line == other.line and one.character < other.character
end

local function by_index(buffer, index)
  return server.ask(buffer, 'nimfasele/finding', { index = index })
end

--- The first finding that starts at or after the position. A long chain may reach it from before.
local function first_from(buffer, position)
  local found = server.ask(buffer, 'nimfasele/finding', { position = position })
  while found and is_before(found.diagnostic.range.start, position) do
    local has_wrapped = is_before(found.diagnostic.range['end'], position) or found.index + 1 == found.total
    found = not has_wrapped and by_index(buffer, found.index + 1)
  end
  return found
end

--- Marks the finding, and gives the lines of its card.
local function visit(buffer, finding)
  local place = server.entry(buffer, finding.diagnostic.range)
  vim.fn.cursor(place.lnum, place.col)
  vim.cmd('normal! zv')
  local from, to = { place.lnum - 1, place.col - 1 }, { place.end_lnum - 1, place.end_col - 1 }
  vim.hl.range(buffer, namespace, 'NimfaseleCurrent', from, to)

  local lines = { ('%d/%d  %s'):format(finding.index + 1, finding.total, finding.diagnostic.message) }
  local own = keys.of(finding.actions)
  for order, action in ipairs(finding.actions) do
    lines[#lines + 1] = own[order] and ('%s  %s'):format(own[order], action.title)
  end
  return vim.list_extend(lines, { HINT })
end

local function show(lines, notice)
  vim.list_extend(lines, { notice })
  local _, window = vim.lsp.util.open_floating_preview(lines, '', { border = 'rounded', close_events = {} })
  vim.cmd.redraw()
  return window
end

local function action_of(finding, key)
  for order, own in pairs(keys.of(finding.actions)) do
    if own == key then
      return finding.actions[order]
    end
  end
end

--- Takes back an edit, or what a command has done.
local function take_back(buffer, choice)
  if choice.done then
    server.ask(buffer, 'workspace/executeCommand', choice.done.undo)
  else
    vim.cmd('silent undo ' .. choice.change)
  end
end

--- Asks about each finding from the cursor to the end of the buffer.
function M.step()
  local buffer = vim.api.nvim_get_current_buf()
  if not server.checks(buffer) then
    return
  end
  local cursor = vim.lsp.util.make_position_params(0, server.client(buffer).offset_encoding)
  local finding, choices, notice = server.ask(buffer, 'nimfasele/finding', cursor), {}, nil
  -- After a choice on the last finding, it can still be undone.
  while finding or choices[1] do
    local window = show(finding and visit(buffer, finding) or { 'No more findings', 'u undo   q stop' }, notice)
    local key = keys.read()
    pcall(vim.api.nvim_win_close, window, true)
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    local action = finding and action_of(finding, key == '<CR>' and '1' or key)

    if key == 'u' and choices[1] then
      local choice = table.remove(choices)
      take_back(buffer, choice)
      finding, notice = by_index(buffer, choice.index), nil
    elseif key == 'q' or not finding then
      return
    elseif action then
      local change = vim.fn.changenr()
      local done = server.perform(buffer, action)
      table.insert(choices, { index = finding.index, change = change, done = done })
      finding, notice = first_from(buffer, finding.diagnostic.range.start), done and done.message
    elseif key == 'p' then
      finding = by_index(buffer, finding.index - 1)
    elseif key == 'n' or key == '<CR>' then
      finding = finding.index + 1 < finding.total and by_index(buffer, finding.index + 1)
    end
  end
  vim.notify('Nimfasele: no more findings')
end

return M
