---Lists what a half-made change still needs, and keeps that list up to date.
local server = require('sextant.server')
local ui = require('sextant.ui')

local M = {}

---@class sextant.ImpactList
---@field id integer of the quickfix list
---@field client_id integer
---@field args table what was asked
---@field result? table what is listed
---@field requests integer how many refreshes have begun

---The latest list, which is the one that follows the change.
---@type sextant.ImpactList?
local followed

---@param dependent table
---@return string verdict empty if there is none
local function verdict_of(dependent)
  return dependent.broken and 'broken: ' or dependent.possibly_broken and 'possibly broken: ' or ''
end

---@param dependents table[]
---@param verdict string which of them to take
---@return sextant.Place[]
local function use_places(dependents, verdict)
  local places = {}
  for _, dependent in ipairs(dependents) do
    for _, site in ipairs(verdict_of(dependent) == verdict and dependent.sites or {}) do
      local text = verdict .. vim.trim(dependent.name .. ' ' .. dependent.evidence)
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

---@param result table of sextant.impact
---@return (sextant.Place|string)[]
local function entries_of(result)
  local entries = {}
  for _, section in ipairs({
    { 'Broken', use_places(result.dependents, 'broken: ') },
    { 'Possibly broken', use_places(result.dependents, 'possibly broken: ') },
    { 'Companions', file_places(result.companions) },
    { 'Tests', file_places(result.tests) },
    { 'Dependents', use_places(result.dependents, '') },
    { 'Warnings', result.warnings },
  }) do
    if #section[2] > 0 then
      table.insert(entries, section[1])
      vim.list_extend(entries, section[2])
    end
  end
  return entries
end

---@param result table of sextant.impact
---@return string
local function title_of(result)
  return ('impact of %d changed %s'):format(#result.changed, #result.changed == 1 and 'file' or 'files')
end

---@param result table of sextant.impact
---@return string? message nil if there is something to list
local function nothing_to_list(result)
  if #result.changed == 0 then
    return table.concat(vim.list_extend({ 'no change was found' }, result.warnings), '; ')
  end
  return #entries_of(result) == 0 and 'the change needs no other file that Sextant knows of' or nil
end

---Fills the quickfix list with the uses that have a verdict, the companions, the tests and the other uses.
---@param bufnr integer
---@param args table as for sextant.impact
function M.list(bufnr, args)
  args = server.in_folder_of(bufnr, args)
  server.execute(bufnr, 'impact', args, function(result, client)
    local message = nothing_to_list(result)
    if message then
      return ui.notify(message)
    end
    local id = ui.list(title_of(result), entries_of(result))
    followed = { id = id, client_id = client.id, args = args, result = result, requests = 0 }
    ui.open_list()
  end)
end

---Handles sextant/settled. It asks again if the list is still the current one.
---@type lsp.Handler
function M.on_settled(_, _, context)
  local list, client = followed, vim.lsp.get_client_by_id(context.client_id)
  if not list or not client or client.id ~= list.client_id or vim.fn.getqflist({ id = 0 }).id ~= list.id then
    return
  end
  list.requests = list.requests + 1
  local request = list.requests
  server.request(client, 'impact', list.args, function(problem, result)
    if request ~= list.requests or result and vim.deep_equal(result, list.result) then
      return
    end
    list.result = result
    local message = problem or nothing_to_list(result)
    ui.relist(list.id, result and title_of(result) or 'impact', message and { message } or entries_of(result))
  end)
end

return M
