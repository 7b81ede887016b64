---Turns the server's results into lines of text.
local M = {}

local max_title_width = 72

---@param goal string
---@return string
function M.goal_title(goal)
  local title = vim.trim(goal):match('[^\r\n]*')
  if vim.fn.strchars(title) > max_title_width then
    return vim.fn.strcharpart(title, 0, max_title_width - 1) .. '…'
  end
  return title
end

---@param file table
---@return string
local function reason(file)
  local symbol = file.symbols and file.symbols[1]
  local choice = file.model_choice
  local opinion = choice and ("(the model's choice, number %d locally: %s) "):format(file.local_rank, choice.reason)
  return (opinion or '') .. (symbol and symbol.name .. ': ' or '') .. file.explanation
end

---A path that starts with its workspace folder, if there are several.
---@param file { folder?: string, path: string }
---@return string
local function full_path(file)
  return file.folder and file.folder .. '/' .. file.path or file.path
end

local runners_up_heading = 'Runners-up (below the threshold)'

---@class sextant.RankedPlace: sextant.Place
---@field path string
---@field label string for a picker

---@param files table[]
---@param doubt? string why the files are not to be relied on
---@return sextant.RankedPlace[]
local function file_entries(files, doubt)
  return vim.tbl_map(function(file)
    local score = ('%.2f%s'):format(file.confidence, doubt and (' (%s)'):format(doubt) or '')
    local reasons = table.concat(vim.list_extend({ reason(file) }, file.evidence or {}), '; ')
    local label = ('%s  %s  %s'):format(score, full_path(file), reason(file))
    return { uri = file.uri, path = full_path(file), line = file.line, text = score .. ' ' .. reasons, label = label }
  end, files)
end

---The files of a goal or a step, and then its runners-up under a heading.
---@param ranking table
---@return (sextant.RankedPlace|string)[]
local function ranking_entries(ranking)
  local entries = file_entries(ranking.files, ranking.best_effort and 'best effort' or nil)
  -- A JSON plan may use the key for its own ends.
  if vim.tbl_get(ranking, 'runners_up', 1, 'factors') then
    table.insert(entries, runners_up_heading)
    vim.list_extend(entries, file_entries(ranking.runners_up, 'runner-up'))
  end
  return entries
end

---@param result table of sextant.resolveGoal
---@return (sextant.RankedPlace|sextant.Place|string)[]
function M.goal_entries(result)
  local entries = ranking_entries(result)
  if #result.related > 0 then
    table.insert(entries, 'Related')
  end
  for _, related in ipairs(result.related) do
    table.insert(entries, { uri = related.uri, path = full_path(related), text = 'related: ' .. related.reason })
  end
  return entries
end

---A line for each thing in force that a flag or the goal's own words have said.
---@param result table of sextant.resolveGoal or sextant.resolvePlan
---@param args table the flags
---@return string[]
function M.steering_lines(result, args)
  local lines = {}
  -- A JSON plan may use the key for its own ends.
  for _, steering in ipairs(vim.tbl_get(result, 'steering', 1, 'description') and result.steering or {}) do
    local given = steering.kind == 'scope' and { args.scope } or args[steering.kind] or {}
    if steering.from_goal or vim.list_contains(given, steering.value) then
      table.insert(lines, 'In force: ' .. steering.description)
    end
  end
  return lines
end

---@param plan table of sextant.resolvePlan
---@return (sextant.Place|string)[]
function M.plan_entries(plan)
  local entries = {}
  for number, subgoal in ipairs(plan.subgoals) do
    local heading = ('%d. %s'):format(number, M.goal_title(subgoal.title))
    table.insert(entries, #subgoal.files > 0 and heading or heading .. ' (no files match)')
    vim.list_extend(entries, ranking_entries(subgoal))
  end
  -- A step shows its own best effort or lack of files. A JSON plan's warnings are its author's.
  for _, warning in ipairs(type(plan.warnings) == 'table' and plan.warnings or {}) do
    local of_step = type(warning) ~= 'string' or vim.iter(plan.subgoals):any(function(subgoal)
      return vim.startswith(warning, tostring(subgoal.id) .. ': ')
    end)
    if not of_step then
      table.insert(entries, 'Warning: ' .. warning)
    end
  end
  return entries
end

---@param node table
---@return string
local function qualified(node)
  return vim.split(node.id, ':' .. node.path .. ':', { plain = true })[2] or node.name
end

---@param node table
---@return string
function M.node_choice(node)
  local test = node.is_test and '  (test)' or ''
  return ('%s %s  %s:%d%s'):format(node.kind, qualified(node), full_path(node), node.line, test)
end

---@param result table of sextant.gotoNode
---@return string
function M.no_match(result)
  local message = ('nothing is named "%s".'):format(result.reference)
  if #result.warnings > 0 then
    message = ('%s (%s)'):format(message, table.concat(result.warnings, '; '))
  end
  if result.suggestions and #result.suggestions > 0 then
    return ('%s Did you mean %s?'):format(message, table.concat(result.suggestions, ', '))
  end
  return message
end

---@param result table of sextant.dependencies
---@return table<string, table>
local function nodes_by_id(result)
  local nodes = {}
  for _, node in ipairs(result.nodes) do
    nodes[node.id] = node
  end
  return nodes
end

---@param edge table
---@param nodes table<string, table>
---@return string
local function edge_text(edge, nodes)
  local through = edge.through and (' (through %s)'):format(qualified(edge.through)) or ''
  return ('%s %s %s%s'):format(nodes[edge.from].name, edge.kind, nodes[edge.to].name, through)
end

---@param place table a node or a site
---@param text string
---@return sextant.Place
local function entry_at(place, text)
  return { uri = place.uri, line = place.line, column = place.column, text = text }
end

---An entry for each use of a node by a dependent, or for the definition of each
---dependency. The possible uses and the spellings follow under headings.
---@param result table of sextant.dependencies
---@return (sextant.Place|string)[]
function M.edge_entries(result)
  local nodes, entries = nodes_by_id(result), {}
  local function add(place, text)
    table.insert(entries, entry_at(place, text))
  end
  for _, edge in ipairs(result.edges) do
    for _, place in ipairs(result.reverse and edge.sites or { nodes[edge.to] }) do
      add(place, edge_text(edge, nodes))
    end
  end
  if #result.possible > 0 then
    table.insert(entries, 'Possible uses (the name is spelled, but may mean something else)')
  end
  for _, use in ipairs(result.possible) do
    add(use, 'possible: ' .. (use.text ~= '' and use.text or '(not shown: the file may hold secrets)'))
  end
  if result.more_possible > 0 then
    table.insert(entries, ('… and up to %d more; --all lists every one'):format(result.more_possible))
  end
  if #result.spellings > 0 then
    table.insert(entries, 'Spellings (the same words in another style or language)')
  end
  for _, found in ipairs(result.spellings) do
    add(found, 'spelling: ' .. (found.text ~= '' and found.text or found.spelling))
  end
  if result.more_spellings + result.unsearched_files > 0 then
    local left_out = '… %d more spellings, and %d files not searched; --all lists every one'
    table.insert(entries, left_out:format(result.more_spellings, result.unsearched_files))
  end
  return entries
end

---The steps of each way from one node to another, where they are written, and then its end.
---@param result table of sextant.dependencies, with `to`
---@return (sextant.Place|string)[]
function M.path_entries(result)
  local nodes, entries = nodes_by_id(result), {}
  for number, way in ipairs(result.ways) do
    table.insert(entries, 'Way ' .. number)
    local last
    for _, index in ipairs(way) do
      local edge = result.edges[index + 1]
      table.insert(entries, entry_at(edge.sites[1], edge_text(edge, nodes)))
      last = nodes[edge.to]
    end
    table.insert(entries, entry_at(last, last.name))
  end
  if result.more_ways > 0 then
    table.insert(entries, ('… and %d more as short'):format(result.more_ways))
  end
  return vim.list_extend(entries, result.warnings)
end

---@param status table of sextant.status
---@return string[] lines
---@return table<integer, { uri: string, line?: integer }> places what some of them open
function M.status_lines(status)
  local languages = vim.tbl_keys(status.languages)
  table.sort(languages)
  local lines = { ('Workspace  %s'):format(status.root), ('Index      %d files'):format(status.files) }
  for _, language in ipairs(languages) do
    table.insert(lines, ('           %6d %s'):format(status.languages[language], language))
  end
  vim.list_extend(lines, {
    ('Cache      %s (%.1f MB)'):format(status.cache.dir, status.cache.bytes / 1e6),
    ('Model      %s'):format(status.model ~= '' and status.model or 'none; `sextant model pull` installs one'),
    ('Skipped    %d'):format(#status.skipped),
  })
  local places = {}
  for _, skipped in ipairs(status.skipped) do
    table.insert(lines, ('           %s: %s'):format(skipped.path, skipped.reason))
    places[#lines] = skipped
  end
  for _, problem in ipairs(status.problems) do
    table.insert(lines, ('Settings   not applied: %s'):format(problem.message))
    places[#lines] = problem.uri and problem
  end
  return lines, places
end

return M
