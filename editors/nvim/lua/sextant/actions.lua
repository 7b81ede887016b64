---What each command does with the server's answer. Lenses and `:Sextant` both end here.
local format = require('sextant.format')
local inquiry = require('sextant.inquiry')
local server = require('sextant.server')
local ui = require('sextant.ui')

local M = {}

---More matches than anyone reads through. A longer name narrows the list.
local max_matches = 200

M.goal = inquiry.goal
M.plan = inquiry.plan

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
  local function on_no_name()
    local file = server.node_of_file(bufnr)
    if not file then
      return ui.notify('the cursor is on no name; give one.', vim.log.levels.ERROR)
    end
    resolve_node(bufnr, { reference = file }, on_node)
  end
  server.execute(bufnr, 'gotoNode', vim.tbl_extend('force', args, { limit = max_matches - 1 }), function(result, client)
    local candidates = vim.list_extend({ result.node }, result.alternatives or {})
    if result.reference == '' then
      return on_no_name()
    elseif #candidates == 0 then
      return ui.notify(format.no_match(result), vim.log.levels.WARN)
    elseif not result.ambiguous then
      return on_node(result.node, client)
    elseif result.node and result.strategy ~= 'interactive' then
      on_node(result.node, client)
      local equal = result.equal .. (result.more_equal and ' or more' or '')
      return ui.notify(('the best of %s equal matches; :Sextant! node chooses'):format(equal))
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

---@param from table
---@param to string as it was typed
---@param result table of sextant.dependencies
local function list_path(from, to, result)
  if not result.to then
    return ui.notify(format.no_match({ reference = to, warnings = result.warnings }), vim.log.levels.WARN)
  end
  local title = ('path from %s to %s'):format(from.name, result.to.name)
  if #result.edges == 0 then
    local reverse = result.reverse_exists and 'one leads the other way' or 'nor the other way'
    return ui.notify(table.concat({ 'knows no ' .. title, reverse, unpack(result.warnings) }, '; '))
  end
  ui.list(title, format.path_entries(result))
  ui.open_list()
end

---Lists what a node depends on, what depends on it, or the ways from it to another.
---@param bufnr integer
---@param args table as for sextant.dependencies
function M.deps(bufnr, args)
  resolve_node(bufnr, args, function(node)
    local of_node = vim.tbl_extend('force', args, { reference = node.id, uri = node.uri, allFolders = false })
    of_node.position = nil
    server.execute(bufnr, 'dependencies', of_node, function(result)
      if args.to then
        return list_path(node, args.to, result)
      end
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
    local lines, places = format.status_lines(status)
    local buffer = ui.scratch(vim.tbl_map(ui.printable, lines))
    vim.keymap.set('n', '<CR>', function()
      local place = places[vim.fn.line('.')]
      if place then
        vim.cmd.wincmd('p')
        ui.jump(place)
      end
    end, { buffer = buffer, desc = 'Open the skipped file, or the fault in the settings' })
  end)
end

---@param bufnr integer
function M.reindex(bufnr)
  server.execute(bufnr, 'reindex', {}, function(status)
    ui.notify(('indexed %d files'):format(status.files))
  end)
end

return M
