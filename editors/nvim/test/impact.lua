-- Diagnostics, and the list of what a change needs.
local t = require('harness')

local function commit()
  t.system({ 'git', 'add', '--all' })
  t.system({ 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '-m', 'Save' })
end

---@param want string[] all diagnostics of all sources, as "path:line severity source"
local function await_diagnostics(want)
  local function shown()
    local lines = vim.tbl_map(function(d)
      local path = vim.fn.fnamemodify(vim.fn.bufname(d.bufnr), ':.')
      return ('%s:%d %s %s'):format(path, d.lnum + 1, vim.diagnostic.severity[d.severity], d.source)
    end, vim.diagnostic.get())
    table.sort(lines)
    return lines
  end
  pcall(t.await, 'such diagnostics', function()
    return vim.deep_equal(shown(), want)
  end)
  t.equal(shown(), want)
end

local broken_routes = { 'api/routes.py:1 WARN Sextant', 'api/routes.py:6 WARN Sextant' }

t.test('an unsaved rename warns in a file that is not open, until it is undone', function()
  commit()
  t.edit('auth/oauth.py', 'validate_token')
  vim.cmd('normal! ciwcheck_token')
  await_diagnostics(broken_routes)
  t.equal(vim.fn.bufloaded('api/routes.py'), 0)
  local warning = vim.diagnostic.get(vim.fn.bufnr('api/routes.py'), { lnum = 5 })[1]
  t.equal({ warning.col, warning.end_col }, { 11, 25 })
  t.equal(warning.message, 'Broken: calls `validate_token`, which was renamed to `check_token`')
  t.equal(warning.user_data.lsp.relatedInformation[1].location.uri, vim.uri_from_bufnr(0))
  vim.cmd('silent undo')
  await_diagnostics({})
end)

t.test('a warning yields to gopls, and outlasts its buffer', function()
  commit()
  t.edit('gateway/proxy.go')
  t.edit('gateway/limiter.go', 'Throttle(')
  vim.cmd('normal! ciwLimit')
  vim.cmd('silent write')
  await_diagnostics({ 'gateway/proxy.go:4 WARN Sextant' })
  local gopls = vim.lsp.start({ name = 'gopls', cmd = { 'gopls' }, root_dir = vim.fs.abspath('gateway') })
  await_diagnostics({ 'gateway/proxy.go:4 ERROR compiler' })
  vim.lsp.get_client_by_id(gopls):stop(true)
  vim.diagnostic.reset(vim.lsp.diagnostic.get_namespace(gopls))
  await_diagnostics({ 'gateway/proxy.go:4 WARN Sextant' })
  vim.cmd('bwipeout gateway/proxy.go')
  await_diagnostics({ 'gateway/proxy.go:4 WARN Sextant' })
end)

t.test('impact lists both verdicts on an unsaved rename, and follows the change', function()
  vim.fn.writefile({ '<p>{{ validate_token(bearer) }}</p>' }, 'login.html')
  commit()
  t.edit('auth/oauth.py', 'validate_token')
  vim.cmd('Sextant impact')
  t.await_message('no change was found')
  vim.cmd('normal! ciwcheck_token')
  vim.cmd('Sextant impact')
  local call = 'api/routes.py:6 broken: post_refund calls `validate_token`, which was renamed to `check_token`'
  t.equal(vim.list_slice(t.await_list(), 1, 4), {
    'Broken',
    'api/routes.py:1 broken: imports `validate_token`, which was renamed to `check_token`',
    call,
    'Possibly broken',
  })
  t.contains(t.list()[5], 'login.html:1 possibly broken: ')

  vim.cmd('cc 3')
  t.equal({ t.cursor(), vim.fn.expand('<cword>') }, { 'api/routes.py:6', 'validate_token' })
  vim.cmd('normal! ciwcheck_token')
  t.await('list without the mended call', function()
    return not vim.list_contains(t.list(), call)
  end)
  t.equal(t.cursor(), 'api/routes.py:6')
  vim.cmd('cnext')
  t.equal(t.cursor(), 'login.html:1')

  vim.cmd('silent wall')
  commit()
  t.await('empty list', function()
    return vim.deep_equal(t.list(), { 'no change was found' })
  end)
end)

t.test('impact says when there is no git repository', function()
  vim.fn.delete('.git', 'rf')
  t.edit('auth/oauth.py')
  vim.cmd('Sextant impact')
  t.await_message('my shop is not a git repository')
end)
