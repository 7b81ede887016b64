---A small test runner. Each test gets a fresh copy of the workspace and a new server.
local M = {}

local timeout_ms = 30000
local tests = {}
local sandbox = vim.fn.tempname()
local fixture

---What vim.notify has been given.
---@type string[]
M.messages = {}

---What vim.ui.select has been given, oldest first.
---@type { prompt: string, labels: string[], choose: fun(index?: integer) }[]
M.prompts = {}

---@param command string[]
---@return string stdout
function M.system(command)
  local run = vim.system(command, { text = true }):wait()
  assert(run.code == 0, ('%s: %s'):format(table.concat(command, ' '), run.stderr))
  return run.stdout
end

---@param archive string
---@param workspace string
function M.install(archive, workspace)
  fixture = workspace
  vim.fn.mkdir(sandbox, 'p')
  M.system({ 'tar', '-xzf', archive, '-C', sandbox })
  M.release = vim.fn.glob(sandbox .. '/sextant-*')
  vim.opt.runtimepath:prepend(M.release .. '/editors/nvim')
  vim.env.SEXTANT_CACHE_DIR = sandbox .. '/cache'
  vim.env.XDG_STATE_HOME = sandbox .. '/state'
  vim.env.XDG_CONFIG_HOME = sandbox .. '/config'
  vim.env.SEXTANT_LLM_URL = nil
  vim.env.GOPLSCACHE = sandbox .. '/gopls'
  vim.o.shortmess = vim.o.shortmess .. 'Fq'
  vim.o.report = 1000
  vim.o.verbose = 0 -- -l raises it, which makes some functions stricter than users find them

  vim.notify = function(message)
    table.insert(M.messages, message)
  end
  vim.ui.select = function(items, options, on_choice)
    table.insert(M.prompts, {
      prompt = options.prompt,
      labels = vim.tbl_map(options.format_item, items),
      choose = function(index)
        on_choice(items[index], index)
      end,
    })
  end
end

---@param name string
---@param body fun()
function M.test(name, body)
  table.insert(tests, { name = name, body = body })
end

function M.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s, want %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

---@param text string
---@param part string
function M.contains(text, part)
  if not text:find(part, 1, true) then
    error(('%q is not in %q'):format(part, text), 2)
  end
end

---Waits for a function to give a value, and returns it.
---@generic T
---@param what string
---@param get fun(): T?
---@return T
function M.await(what, get)
  local value
  vim.wait(timeout_ms, function()
    value = get()
    return value and true or false
  end, 10)
  return value or error(('no %s; messages: %s'):format(what, vim.inspect(M.messages)), 2)
end

---@param part string
function M.await_message(part)
  return M.await('message with ' .. part, function()
    return vim.iter(M.messages):find(function(message)
      return message:find(part, 1, true) ~= nil
    end)
  end)
end

function M.await_prompt()
  return M.await('prompt', function()
    return table.remove(M.prompts, 1)
  end)
end

---@return string place of the cursor, as path:line
function M.cursor()
  return ('%s:%d'):format(vim.fn.expand('%:.'), vim.fn.line('.'))
end

---@param place string path:line
function M.await_cursor(place)
  M.await('jump to ' .. place, function()
    return M.cursor() == place
  end)
end

---Waits for the quickfix window.
---@return string[] entries as "path:line text"
function M.await_list()
  M.await('quickfix window', function()
    return vim.bo.buftype == 'quickfix'
  end)
  return M.list()
end

---@return string[] entries of the quickfix list, as "path:line text"
function M.list()
  return vim.tbl_map(function(item)
    local path = vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':.')
    return item.valid == 1 and ('%s:%d %s'):format(path, item.lnum, item.text) or item.text
  end, vim.fn.getqflist())
end

---@param bufnr? integer
---@return string
function M.text(bufnr)
  return table.concat(vim.api.nvim_buf_get_lines(bufnr or 0, 0, -1, false), '\n')
end

---@return string text of the scratch window
function M.await_scratch()
  M.await('scratch window', function()
    return vim.bo.buftype == 'nofile'
  end)
  return M.text()
end

---Waits until the quickfix list matches a pattern.
---@param pattern string
---@return string list an entry a line
function M.await_listed(pattern)
  local list
  local ok = pcall(M.await, 'list', function()
    list = table.concat(M.list(), '\n')
    return list:find(pattern)
  end)
  return ok and list or error(('%q does not match %q; messages: %s'):format(list, pattern, vim.inspect(M.messages)), 2)
end

---@param keys string as a user would type them
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'x', false)
end

---Runs the first lens of a line of the current buffer, as Neovim would.
---@param client vim.lsp.Client
---@param line integer
function M.run_lens(client, line)
  local bufnr = vim.api.nvim_get_current_buf()
  local params = { textDocument = { uri = vim.uri_from_bufnr(bufnr) } }
  local lenses = assert(client:request_sync('textDocument/codeLens', params, timeout_ms, bufnr)).result
  local lens = vim.iter(lenses):find(function(found)
    return found.range.start.line == line - 1
  end)
  client:exec_cmd(assert(lens, 'no lens').command, { bufnr = bufnr })
end

---Adds the files of one of the folders in testdata to the workspace.
---@param name string
function M.add(name)
  M.system({ 'cp', '-R', vim.fs.joinpath(fixture, '..', name), '.' })
end

---Waits for the first index, so that goals do not get the early answer.
function M.await_index()
  local server = require('sextant.server')
  assert(server.execute_sync(assert(server.client(0)), 'status', {}, timeout_ms))
end

---Opens a file with the server attached and indexed, and puts the cursor on some text.
---@param path string
---@param text? string
function M.edit(path, text)
  vim.cmd.edit(vim.fn.fnameescape(path))
  M.await('server', function()
    return vim.lsp.get_clients({ name = 'sextant', bufnr = 0 })[1]
  end)
  M.await_index()
  if text then
    vim.fn.cursor(1, 1)
    assert(vim.fn.search('\\V\\C' .. text, 'cW') > 0, text .. ' is not in ' .. path)
  end
end

local function stop_servers()
  M.await('end of the servers', function()
    local clients = vim.lsp.get_clients({ _uninitialized = true })
    for _, client in ipairs(clients) do
      if not client:is_stopped() then
        client:stop()
      end
    end
    return #clients == 0
  end)
end

---@param number integer
local function enter_workspace(number)
  local dir = ('%s/%d/my shop'):format(sandbox, number)
  vim.fn.mkdir(vim.fs.dirname(dir), 'p')
  M.system({ 'cp', '-R', fixture, dir })
  M.system({ 'git', 'init', '--quiet', dir })
  vim.fn.chdir(dir)
  M.messages, M.prompts = {}, {}
end

---@param pattern? string runs only the tests whose names match
---@return boolean passed
function M.run(pattern)
  local ran, failed = 0, 0
  local config = vim.deepcopy(vim.lsp.config.sextant)
  for number, test in ipairs(tests) do
    if test.name:find(pattern or '') then
      enter_workspace(number)
      vim.v.errmsg = ''
      local ok, problem = pcall(function()
        test.body()
        M.equal(vim.v.errmsg, '') -- where errors in callbacks end up
      end)
      io.stdout:write(ok and 'ok    ' or 'FAIL  ', test.name, ok and '' or '\n      ' .. tostring(problem), '\n')
      ran, failed = ran + 1, failed + (ok and 0 or 1)
      vim.wait(20) -- lets a server that was just asked for start, so that it is stopped
      vim.cmd('silent! tabonly! | silent! only! | silent %bwipeout!')
      vim.fn.setqflist({}, 'f')
      stop_servers()
      vim.lsp.config.sextant = vim.deepcopy(config)
    end
  end
  io.stdout:write(('Neovim %s: %d of %d passed\n'):format(tostring(vim.version()), ran - failed, ran))
  return ran > 0 and failed == 0
end

return M
