--- The keys of :NimfaseleProofread. Each means the same on every finding, and in the right-to-left editor.
local M = {}

--- By what an action does. The fixes have the digits.
local LETTERS =
  { changeAll = 'c', fixRule = 'k', ignore = 'i', accept = 'a', acceptEverywhere = 'e', prefer = 'r', turnOff = 'o' }
--- What the same keys type under a Persian layout.
local PERSIAN, LATIN = 'دحعزنهشثقخض۱۲۳۴۵۶۷۸۹', 'npuckiaeroq123456789'

--- The key of each action. A second action of one kind has none.
---@param actions lsp.CodeAction[]
---@return table<integer, string>
function M.of(actions)
  local keys, taken, fixes = {}, {}, 0
  for order, action in ipairs(actions) do
    fixes = fixes + (action.data.does == 'fix' and 1 or 0)
    local key = action.data.does == 'fix' and tostring(fixes) or LETTERS[action.data.does]
    if key and not taken[key] then
      keys[order], taken[key] = key, true
    end
  end
  return keys
end

--- Waits for a key. Esc and Ctrl-C read as q.
function M.read()
  local is_read, key = pcall(vim.fn.getcharstr)
  if not is_read or key == '\27' or key == '\3' then
    return 'q'
  end
  return vim.fn.tr(vim.fn.keytrans(key), PERSIAN, LATIN)
end

return M
