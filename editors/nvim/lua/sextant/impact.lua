---Lists what a half-made change still needs.
local server = require('sextant.server')
local ui = require('sextant.ui')

local M = {}

---@param dependents table[]
---@param broken boolean which of them to take
---@return sextant.Place[]
local function use_places(dependents, broken)
  local places = {}
  for _, dependent in ipairs(dependents) do
    for _, site in ipairs(dependent.broken == broken and dependent.sites or {}) do
      local text = (broken and 'broken: ' or '') .. vim.trim(dependent.name .. ' ' .. dependent.evidence)
      table.insert(places, { uri = dependent.uri, line = site.line, column = site.column, text = text })
    end
  end
  return places
end

---@param files table[] companions or tests
---@return sextant.Place[]
local function file_places(files)
  return vim.tbl_map(function(file)
    local text = ('%.2f %s'):format(file.confidence, table.concat(file.evidence, '; '))
    return { uri = file.uri, line = file.line, text = text }
  end, files)
end

---Fills the quickfix list with the broken uses, the companions, the tests and the other uses.
---@param bufnr integer
---@param args table as for sextant.impact
function M.list(bufnr, args)
  server.execute(bufnr, 'impact', args, function(result)
    if #result.changed == 0 then
      return ui.notify('there is no change')
    end
    local entries = {}
    for _, section in ipairs({
      { 'Broken', use_places(result.dependents, true) },
      { 'Companions', file_places(result.companions) },
      { 'Tests', file_places(result.tests) },
      { 'Dependents', use_places(result.dependents, false) },
      { 'Warnings', result.warnings },
    }) do
      if #section[2] > 0 then
        table.insert(entries, section[1])
        vim.list_extend(entries, section[2])
      end
    end
    if #entries == 0 then
      return ui.notify('the change needs no other file that Sextant knows of')
    end
    ui.list(('impact of %d changed %s'):format(#result.changed, #result.changed == 1 and 'file' or 'files'), entries)
    ui.open_list()
  end)
end

return M
