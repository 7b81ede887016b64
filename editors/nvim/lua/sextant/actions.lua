---What each command does with the server's answer. Lenses and `:Sextant` both end here.
local format = require('sextant.format')
local server = require('sextant.server')
local ui = require('sextant.ui')

local M = {}

---More matches than anyone reads through. A longer name narrows the list.
local max_matches = 200

---Lists the files for a goal, and offers them.
---@param bufnr integer
---@param args table as for sextant.resolveGoal
---@param list_only? boolean open the quickfix window instead of asking
function M.goal(bufnr, args, list_only)
  server.execute(bufnr, 'resolveGoal', args, function(result)
    local warnings = table.concat(result.warnings, '; ')
    if #result.files == 0 then
      return ui.notify(warnings, vim.log.levels.WARN)
    end
    -- Warnings go in the title, since a picker would cover a message.
    local title = format.goal_title(result.goal) .. (warnings ~= '' and ' (' .. warnings .. ')' or '')
    local entries = format.goal_entries(result)
    ui.list(title, entries)
    if list_only then
      return ui.open_list()
    end
    local ranked = vim.tbl_filter(function(index)
      return entries[index].label ~= nil
    end, vim.fn.range(1, #entries))
    ui.choose(title, ranked, function(index)
      return entries[index].label
    end, function(index)
      vim.fn.setqflist({}, 'a', { idx = index })
      ui.jump(entries[index])
    end)
  end)
end

---Lists the files for each step of a plan.
---@param bufnr integer
---@param args table as for sextant.resolvePlan
function M.plan(bufnr, args)
  local function ask()
    vim.ui.input({ prompt = 'Plan: ' }, function(text)
      if text and text ~= '' then
        args.text, args.origin, args.ifPlan = text, nil, nil
        M.plan(bufnr, args)
      end
    end)
  end
  if args.ifPlan and vim.trim(args.text) == '' then
    return ask()
  end
  server.execute(bufnr, 'resolvePlan', args, function(plan)
    if not plan then
      return ask()
    end
    ui.list(format.goal_title(plan.goal), format.plan_entries(plan))
    ui.open_list()
  end)
end

---Shows the code to read for a goal, as Markdown.
---@param bufnr integer
---@param args table as for sextant.buildContext
function M.context(bufnr, args)
  server.execute(bufnr, 'buildContext', args, function(pack)
    local empty = vim.iter(pack.tiers):all(function(tier)
      return #tier.items == 0
    end)
    if empty then
      return ui.notify(table.concat(pack.warnings, '; '), vim.log.levels.WARN)
    end
    ui.scratch(vim.split(pack.markdown, '\r?\n', { trimempty = true }), 'markdown')
    ui.notify(table.concat({ ('%d of %d tokens'):format(pack.used, pack.budget), unpack(pack.warnings) }, '; '))
  end)
end

---Settles on one node, asking if the strategy wants that.
---@param bufnr integer
---@param args table as for sextant.gotoNode
---@param on_node fun(node: table, client: vim.lsp.Client)
local function resolve_node(bufnr, args, on_node)
  server.execute(bufnr, 'gotoNode', vim.tbl_extend('force', args, { limit = max_matches - 1 }), function(result, client)
    local candidates = vim.list_extend({ result.node }, result.alternatives or {})
    if #candidates == 0 then
      return ui.notify(format.no_match(result), vim.log.levels.WARN)
    elseif not result.ambiguous then
      return on_node(result.node, client)
    elseif result.node and result.strategy ~= 'interactive' then
      on_node(result.node, client)
      return ui.notify(('the best of %d matches; :Sextant! node chooses'):format(result.total))
    end
    local cut = #candidates < result.total and (' (the best %d of %d)'):format(#candidates, result.total) or ''
    ui.choose(('Which %s?%s'):format(result.reference, cut), candidates, format.node_choice, function(node)
      on_node(node, client)
    end)
  end)
end

---Jumps to the definition that a name means.
---@param bufnr integer
---@param args table as for sextant.gotoNode
function M.node(bufnr, args)
  resolve_node(bufnr, args, function(node, client)
    ui.show({ uri = node.uri, range = node.range }, client.offset_encoding)
  end)
end

---Lists what a node depends on, or what depends on it.
---@param bufnr integer
---@param args table as for sextant.dependencies
function M.deps(bufnr, args)
  resolve_node(bufnr, args, function(node)
    local of_node = vim.tbl_extend('force', args, { reference = node.id, uri = node.uri, allFolders = false })
    server.execute(bufnr, 'dependencies', of_node, function(result)
      local relation = args.testsOnly and 'tests' or args.reverse and 'dependents' or 'dependencies'
      local title = ('%s of %s'):format(relation, node.name)
      if args.kind then
        title = ('%s (%s)'):format(title, table.concat(args.kind, ', '))
      end
      local entries = format.edge_entries(result)
      if #entries == 0 then
        return ui.notify('no ' .. title)
      end
      ui.list(title, entries)
      ui.open_list()
    end)
  end)
end

---@param bufnr integer
function M.status(bufnr)
  server.execute(bufnr, 'status', {}, function(status)
    ui.scratch(vim.tbl_map(ui.printable, format.status_lines(status)))
  end)
end

---@param bufnr integer
function M.reindex(bufnr)
  server.execute(bufnr, 'reindex', {}, function(status)
    ui.notify(('indexed %d files'):format(status.files))
  end)
end

return M
