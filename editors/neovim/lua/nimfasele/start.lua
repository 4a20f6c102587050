--- Keeps the server from starting until there is Persian to check.
local M = {}

--- A Persian letter in UTF-8, or a JSON or HTML escape that may stand for one.
local PERSIAN = { '[\216-\219]', '\\u06[2-9a-cA-C]', '&#[xX]0?6[2-9a-cA-C]', '&#1[5-7]%d%d;' }

local function has_persian(buffer, first, last)
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, first, last, false), '\n')
  return vim.iter(PERSIAN):any(function(pattern)
    return text:find(pattern) ~= nil
  end)
end

---@param buffer integer
---@param start fun()
function M.when_needed(buffer, start)
  local is_settings = vim.fs.basename(vim.api.nvim_buf_get_name(buffer)) == 'nimfasele.toml'
  if is_settings or has_persian(buffer, 0, -1) then
    return start()
  end
  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = function(_, _, _, first, _, last)
      if has_persian(buffer, first, last) then
        start()
        return true
      end
    end,
  })
end

return M
