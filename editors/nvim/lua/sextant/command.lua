---Parses and completes `:Sextant`.
local actions = require('sextant.actions')
local impact = require('sextant.impact')
local inquiry = require('sextant.inquiry')
local map = require('sextant.map')
local server = require('sextant.server')
local ui = require('sextant.ui')

local M = {}

local completion_timeout_ms = 1000

---@class sextant.Flag
---@field key string the server's name for it
---@field takes? 'number'|'text'|string[] nil for a switch
---@field repeats? boolean

---@type table<string, sextant.Flag>
local flags = {
  all = { key = 'allPossible' },
  base = { key = 'base', takes = 'text' },
  budget = { key = 'budget', takes = 'number' },
  depth = { key = 'depth', takes = 'number' },
  exclude = { key = 'exclude', takes = 'text', repeats = true },
  kind = {
    key = 'kind',
    takes = {
      'calls', 'dispatches', 'implements', 'imports', 'inherits',
      'names', 'reads', 'renders', 'requests', 'uses',
    },
  },
  like = { key = 'like', takes = 'text', repeats = true },
  limit = { key = 'limit', takes = 'number' },
  ['min-confidence'] = { key = 'minConfidence', takes = 'number' },
  rerank = { key = 'rerank' },
  reverse = { key = 'reverse' },
  scope = { key = 'scope', takes = 'text' },
  staged = { key = 'staged' },
  strategy = { key = 'strategy', takes = { 'first-match', 'interactive', 'prefer-source', 'strict' } },
  to = { key = 'to', takes = 'text' },
  type = { key = 'type', takes = { 'add_feature', 'bug_fix', 'documentation', 'refactor', 'test', 'unknown' } },
}

---@class sextant.Call
---@field bufnr integer
---@field args table the flags, under the server's names
---@field text string what follows the flags
---@field bang boolean
---@field range? [integer, integer] first and last line

---The text of some lines, and their place, so that a goal does not find itself.
---@param call sextant.Call
---@param range [integer, integer]
---@return string text
---@return table? origin
local function read_lines(call, range)
  local lines = vim.api.nvim_buf_get_lines(call.bufnr, range[1] - 1, range[2], false)
  local origin = server.file(call.bufnr)
    and {
      uri = vim.uri_from_bufnr(call.bufnr),
      range = { start = { line = range[1] - 1, character = 0 }, ['end'] = { line = range[2], character = 0 } },
    }
  return table.concat(lines, '\n'), origin
end

---Runs an action on the goal that is typed or in the range, and asks for one otherwise.
---@param action fun(bufnr: integer, args: table, bang: boolean)
---@return fun(call: sextant.Call)
local function with_goal(action)
  return function(call)
    local function run(goal, origin)
      action(call.bufnr, vim.tbl_extend('force', call.args, { goal = goal, origin = origin }), call.bang)
    end
    if call.text ~= '' then
      return run(call.text)
    elseif call.range then
      return run(read_lines(call, call.range))
    end
    vim.ui.input({ prompt = 'Goal: ' }, function(goal)
      if goal and goal ~= '' then
        run(goal)
      end
    end)
  end
end

---The name that is typed, or else selected within one line.
---@param call sextant.Call
---@return string?
local function given_reference(call)
  if call.text ~= '' then
    return call.text
  elseif not call.range then
    return nil
  end
  local first, last = vim.fn.getpos("'<"), vim.fn.getpos("'>")
  if vim.fn.visualmode() == 'v' and first[2] == call.range[1] and last[2] == call.range[2] then
    return vim.trim(table.concat(vim.fn.getregion(first, last)))
  end
  return vim.trim((read_lines(call, call.range)))
end

---Runs an action on the name that is given or under the cursor. `%`, or no name at all, is the buffer's file.
---@param action fun(bufnr: integer, args: table)
---@param call sextant.Call
local function with_name(action, call)
  call.args.strategy = call.bang and 'interactive' or call.args.strategy
  local reference = given_reference(call)
  call.args.position = not reference and server.cursor(call.bufnr) or nil
  if call.args.position then
    return action(call.bufnr, call.args)
  end
  reference = reference or vim.fn.expand('<cword>')
  if reference == '%' or reference == '' then
    reference = server.node_of_file(call.bufnr)
    call.args.allFolders = nil
  end
  if not reference then
    return ui.notify('this buffer is not a file of the workspace; give a name.', vim.log.levels.ERROR)
  end
  call.args.reference = reference
  action(call.bufnr, call.args)
end

---@class sextant.Subcommand
---@field run fun(call: sextant.Call)
---@field flags string[]
---@field takes_name? boolean
---@field takes_path? boolean

local ranking_flags = { 'exclude', 'like', 'limit', 'min-confidence', 'rerank', 'scope', 'type' }

---@type table<string, sextant.Subcommand>
local subcommands = {
  goal = { flags = ranking_flags, run = with_goal(actions.goal) },
  context = { flags = { 'budget', 'exclude', 'like', 'rerank', 'scope' }, run = with_goal(actions.context) },
  plan = {
    flags = ranking_flags,
    run = function(call)
      if call.text ~= '' then
        call.args.text = call.text
      else
        call.args.text, call.args.origin = read_lines(call, call.range or { 1, vim.fn.line('$') })
        call.args.ifPlan = not call.range
      end
      actions.plan(call.bufnr, call.args)
    end,
  },
  ['not'] = {
    flags = {},
    run = function(call)
      inquiry.steer('exclude', call.text)
    end,
  },
  like = {
    flags = {},
    takes_name = true,
    run = function(call)
      inquiry.steer('like', call.text)
    end,
  },
  undo = { flags = {}, run = inquiry.undo },
  refresh = { flags = {}, run = inquiry.refresh },
  rerank = { flags = {}, run = inquiry.rerank },
  map = {
    flags = { 'budget' },
    takes_path = true,
    run = function(call)
      -- A name that is not found from the current directory is left for the server to find from the root.
      local name = call.text == '%' and server.file(call.bufnr) or vim.fs.abspath(call.text)
      call.args.path = call.text ~= '' and (vim.uv.fs_stat(name) and vim.uri_from_fname(name) or call.text) or nil
      map.show(call.bufnr, call.args)
    end,
  },
  impact = {
    flags = { 'base', 'limit', 'min-confidence', 'scope', 'staged' },
    run = function(call)
      call.args.goal = call.text ~= '' and call.text or nil
      call.args.paths = call.bang and { server.file(call.bufnr) } or nil
      impact.list(call.bufnr, call.args)
    end,
  },
  node = {
    flags = { 'scope', 'strategy' },
    takes_name = true,
    run = function(call)
      with_name(actions.node, call)
    end,
  },
  deps = {
    flags = { 'all', 'depth', 'kind', 'reverse', 'strategy', 'to' },
    takes_name = true,
    run = function(call)
      call.args.kind = call.args.kind and vim.split(call.args.kind, ',')
      with_name(actions.deps, call)
    end,
  },
  status = {
    flags = {},
    run = function(call)
      actions.status(call.bufnr)
    end,
  },
  reindex = {
    flags = {},
    run = function(call)
      actions.reindex(call.bufnr)
    end,
  },
}

local names = vim.tbl_keys(subcommands)
table.sort(names)

---Splits off the leading flags. Any other word ends them, so a goal may start with a dash.
---A space in a value has a backslash before it.
---@param subcommand sextant.Subcommand
---@param text string
---@return table? args
---@return string rest or the problem, if there are no args
local function parse_flags(subcommand, text)
  local args = {}
  while true do
    local name, value, rest = text:match('^%-%-([%a-]+)=?(%S*)%s*(.*)$')
    if not vim.list_contains(subcommand.flags, name) then
      return args, text
    end
    while vim.endswith(value, '\\') and rest ~= '' do
      local word, after = rest:match('^(%S+)%s*(.*)$')
      value, rest = value:sub(1, -2) .. ' ' .. word, after
    end
    local flag = flags[name]
    if not flag.takes and value ~= '' then
      return nil, ('--%s takes no value.'):format(name)
    elseif flag.takes and value == '' then
      return nil, ('--%s needs a value, as in --%s=VALUE.'):format(name, name)
    elseif flag.takes == 'number' and not tonumber(value) then
      return nil, ('--%s needs a number, not "%s".'):format(name, value)
    end
    value = not flag.takes or flag.takes == 'number' and tonumber(value) or value
    args[flag.key] = flag.repeats and vim.list_extend(args[flag.key] or {}, { value }) or value
    text = rest
  end
end

---@param invocation vim.api.keyset.create_user_command.command_args
function M.run(invocation)
  local name, rest = vim.trim(invocation.args):match('^(%S*)%s*(.*)$')
  local subcommand = subcommands[name]
  if not subcommand then
    local message = ('unknown command "%s"; use one of %s.'):format(name, table.concat(names, ', '))
    return ui.notify(message, vim.log.levels.ERROR)
  end
  local args, text = parse_flags(subcommand, rest)
  if not args then
    return ui.notify(text, vim.log.levels.ERROR)
  end
  args.allFolders = true
  subcommand.run({
    bufnr = vim.api.nvim_get_current_buf(),
    args = args,
    text = text,
    bang = invocation.bang,
    range = invocation.range > 0 and { invocation.line1, invocation.line2 } or nil,
  })
end

---@param subcommand sextant.Subcommand
---@param lead string
---@return string[]
local function flag_spellings(subcommand, lead)
  local spellings = {}
  for _, name in ipairs(subcommand.flags) do
    local takes = flags[name].takes
    local spelling = '--' .. name .. (takes and '=' or '')
    if type(takes) == 'table' and vim.startswith(lead, spelling) then
      for _, value in ipairs(takes) do
        table.insert(spellings, spelling .. value)
      end
    else
      table.insert(spellings, spelling)
    end
  end
  return spellings
end

---@param prefix string
---@return string[]
local function node_names(prefix)
  local client = server.client(vim.api.nvim_get_current_buf())
  local args = { prefix = prefix, allFolders = true }
  local result = client and server.execute_sync(client, 'completeNode', args, completion_timeout_ms)
  local found = {}
  for _, node in ipairs(result and result.nodes or {}) do
    local name = vim.startswith(node.id, 'mod:') and node.path or node.name
    if not vim.list_contains(found, name) then
      table.insert(found, name)
    end
  end
  return found
end

---@param lead string the word being completed
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  local function matching(words)
    return vim.tbl_filter(function(word)
      return vim.startswith(word, lead)
    end, words)
  end
  local name = line:match('%f[%a]S%a*!?%s+(%S+)%s')
  local subcommand = subcommands[name]
  if not name then
    return matching(names)
  elseif not subcommand then
    return {}
  elseif subcommand.takes_name and lead ~= '' and not vim.startswith(lead, '-') then
    return node_names(lead)
  elseif subcommand.takes_path and not vim.startswith(lead, '-') then
    return vim.fn.getcompletion(lead, 'file')
  end
  return matching(flag_spellings(subcommand, lead))
end

return M
