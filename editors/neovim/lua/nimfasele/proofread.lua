--- The summary in the quickfix list, and stepping through the findings.
local server = require('nimfasele.server')

local M = {}

local SKIP = { title = 'Skip | رد شدن' }

local function choose(actions, prompt, on_choice)
  local function title(action)
    return action.title
  end
  vim.ui.select(actions, { prompt = prompt, format_item = title, kind = 'nimfasele' }, on_choice)
end

--- A quickfix entry for the place of a range.
local function entry(buffer, range)
  local location = { uri = vim.uri_from_bufnr(buffer), range = range }
  return vim.lsp.util.locations_to_items({ location }, server.client(buffer).offset_encoding)[1]
end

local function list_summary(buffer, how)
  local summary = server.ask(buffer, 'nimfasele/summary')
  if not summary then
    return
  end
  local items = {}
  for order, row in ipairs(vim.list_extend(vim.list_slice(summary.rules), summary.spellings)) do
    local text = order <= #summary.rules and ('%s: %d'):format(row.title, row.count) or row.title
    local item = entry(buffer, row.range)
    item.text, item.user_data = text, { fixes = row.actions }
    items[order] = item
  end
  vim.fn.setqflist({}, how, { title = 'Nimfasele', items = items })
  vim.cmd.cwindow()
  if not items[1] then
    vim.notify('Nimfasele: no findings')
  end
end

function M.summary()
  local buffer = vim.api.nvim_get_current_buf()
  if server.checks(buffer) then
    list_summary(buffer, ' ')
  end
end

--- Offers the fixes of the summary's entry under the cursor, or else of its current entry.
function M.fix_entry()
  local order = vim.bo.buftype == 'quickfix' and vim.fn.line('.') or vim.fn.getqflist({ idx = 0 }).idx
  local item = vim.fn.getqflist()[order] or {}
  local fixes = vim.tbl_get(item, 'user_data', 'fixes')
  if not (fixes and fixes[1]) then
    return server.warn('this entry has no fix; see :help NimfaseleSummary')
  end
  choose(fixes, item.text, function(action)
    if action then
      server.perform(item.bufnr, action)
      list_summary(item.bufnr, 'r')
    end
  end)
end

local function is_before(one, other)
  return one.line < other.line or one.line == other.line and one.character < other.character
end

--- The first finding that starts at or after the position. A long chain may reach it from before.
local function first_from(buffer, position)
  local found = server.ask(buffer, 'nimfasele/finding', { position = position })
  while found and is_before(found.diagnostic.range.start, position) do
    local has_wrapped = is_before(found.diagnostic.range['end'], position) or found.index + 1 == found.total
    found = not has_wrapped and server.ask(buffer, 'nimfasele/finding', { index = found.index + 1 })
  end
  return found
end

local function show(buffer, finding)
  if not finding then
    return vim.notify('Nimfasele: no more findings')
  end
  local range = finding.diagnostic.range
  local place, namespace = entry(buffer, range), vim.api.nvim_create_namespace('nimfasele.current')
  vim.fn.win_execute(vim.fn.bufwinid(buffer), ('call cursor(%d, %d) | normal! zv'):format(place.lnum, place.col))
  local from, to = { place.lnum - 1, place.col - 1 }, { place.end_lnum - 1, place.end_col - 1 }
  vim.hl.range(buffer, namespace, 'NimfaseleCurrent', from, to)
  vim.cmd.redraw()

  local prompt = ('%d/%d  %s'):format(finding.index + 1, finding.total, finding.diagnostic.message)
  choose(vim.list_extend(finding.actions, { SKIP }), prompt, function(action)
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    if not action then
      return
    end
    vim.schedule(function()
      if action ~= SKIP then
        server.perform(buffer, action)
        return show(buffer, first_from(buffer, range.start))
      end
      local index = finding.index + 1
      show(buffer, index < finding.total and server.ask(buffer, 'nimfasele/finding', { index = index }))
    end)
  end)
end

--- Asks about each finding from the cursor to the end of the buffer.
function M.step()
  local buffer = vim.api.nvim_get_current_buf()
  if server.checks(buffer) then
    local cursor = vim.lsp.util.make_position_params(0, server.client(buffer).offset_encoding)
    show(buffer, server.ask(buffer, 'nimfasele/finding', cursor))
  end
end

return M
