--- The summary in the quickfix list.
local server = require('nimfasele.server')

local M = {}

local function choose(actions, prompt, on_choice)
  local function title(action)
    return action.title
  end
  vim.ui.select(actions, { prompt = prompt, format_item = title, kind = 'nimfasele' }, on_choice)
end

local function list_summary(buffer, how)
  local summary = server.ask(buffer, 'nimfasele/summary')
  if not summary then
    return
  end
  local items = {}
  for order, row in ipairs(vim.list_extend(vim.list_slice(summary.rules), summary.spellings)) do
    local text = order <= #summary.rules and ('%s: %d'):format(row.title, row.count) or row.title
    local item = server.entry(buffer, row.range)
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

return M
