-- Lenses, hovers, definitions and settings.
local t = require('harness')

---@return string[] titles of all the lenses that are drawn on the cursor's line
local function drawn_lenses()
  local row, titles = vim.fn.line('.') - 1, {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, -1, { row, 0 }, { row, -1 }, { details = true })) do
    local text = mark[4].virt_text
    table.insert(titles, text and text[1][2] == 'LspCodeLens' and text[1][1] or nil)
  end
  return titles
end

local function await_lens()
  t.await('lens', function()
    return drawn_lenses()[1]
  end)
end

local function run_lens()
  await_lens()
  vim.lsp.codelens.run()
end

---@param ask fun(options: vim.lsp.ListOpts)
---@return string[] places from all the servers, as path:line
local function places(ask)
  local items
  ask({
    on_list = function(list)
      items = list.items
    end,
  })
  return vim.tbl_map(
    function(item)
      return ('%s:%d'):format(vim.fn.fnamemodify(item.filename, ':.'), item.lnum)
    end,
    t.await('places', function()
      return items
    end)
  )
end

local function definitions()
  return places(vim.lsp.buf.definition)
end

local function references()
  local found = places(function(options)
    vim.lsp.buf.references(nil, options)
  end)
  table.sort(found)
  return found
end

t.test("a TODO's lens uses the plugin's picker", function()
  t.edit('api/routes.py', 'TODO')
  run_lens()
  local prompt = t.await_prompt()
  t.contains(prompt.prompt, 'round the ledger balance')
  t.contains(t.list()[1], 'billing/ledger.py:8 ')
  prompt.choose(1)
  t.equal(t.cursor(), 'billing/ledger.py:8')
end)

t.test('a lens runs on the text that was typed just before', function()
  t.edit('api/routes.py', 'round the ledger')
  await_lens()
  vim.cmd('normal! Csum the basket prices')
  vim.lsp.codelens.run()
  t.contains(t.await_prompt().prompt, 'sum the basket prices')
end)

t.test("no other server's lenses are turned on", function()
  vim.fn.writefile({ '', '//go:generate true', '', '// TODO: throttle by address' }, 'gateway/limiter.go', 'a')
  vim.cmd.edit('gateway/limiter.go')
  local asked = {}
  local watch = vim.api.nvim_create_autocmd('LspRequest', {
    callback = function(event)
      if event.data.request.method == 'textDocument/codeLens' then
        asked[vim.lsp.get_client_by_id(event.data.client_id).name] = true
      end
    end,
  })
  vim.lsp.start({ name = 'gopls', cmd = { 'gopls' }, root_dir = vim.fs.abspath('gateway') })
  t.await('gopls', function()
    return vim.lsp.get_clients({ name = 'gopls', bufnr = 0, method = 'textDocument/codeLens' })[1]
  end)
  t.edit('gateway/limiter.go')
  vim.cmd('normal! Go')
  vim.fn.append('$', '// TODO: log what is refused')
  vim.fn.cursor(vim.fn.line('$'), 1)
  await_lens()
  vim.api.nvim_del_autocmd(watch)
  t.equal(asked, { sextant = true })
end)

if vim.lsp.codelens.enable then
  t.test("a lens is not drawn twice when the user turns on Neovim's", function()
    t.edit('api/routes.py', 'TODO')
    await_lens()
    vim.lsp.codelens.enable(true, { bufnr = 0 })
    t.await("Neovim's lens in place of the plugin's", function()
      return #vim.lsp.codelens.get({ bufnr = 0 }) == 1 and #drawn_lenses() == 0
    end)
  end)
end

t.test('a file that is deleted while open is no longer found', function()
  t.edit('auth/oauth.py')
  vim.fn.delete('auth/oauth.py')
  vim.cmd('Sextant node parse_scopes')
  t.await_message('nothing is named')
end)

t.test("a heading's lens resolves the plan", function()
  t.edit('PLAN.md', 'Harden')
  run_lens()
  local prompt = t.await_prompt()
  prompt.choose(vim.fn.match(prompt.labels, '^Resolve this plan') + 1)
  t.equal(t.await_list()[1], '1. Reject an expired OAuth token sooner')
end)

t.test("a test's lens goes to the source", function()
  t.edit('tests/test_payouts.py', 'TestPayoutService')
  run_lens()
  t.await_cursor('billing/payouts.py:4')
end)

t.test("a source type's lens lists its tests", function()
  vim.lsp.config('sextant', { settings = { sextant = { editor = { source_lenses = true } } } })
  t.edit('billing/payouts.py', 'PayoutService')
  run_lens()
  t.await_prompt().choose(1)
  local list = table.concat(t.await_list(), '\n')
  t.contains(list, 'tests/test_payouts.py:')
  assert(not list:find('api/routes.py'), list)
end)

t.test('hovering over a TODO shows the files and the factors', function()
  t.edit('api/routes.py', 'ledger balance')
  vim.lsp.buf.hover()
  local window = t.await('hover', function()
    return vim.b.lsp_floating_preview
  end)
  local hover = t.text(vim.api.nvim_win_get_buf(window))
  t.contains(hover, 'billing/ledger.py')
  t.contains(hover:lower(), 'semantic')
end)

t.test('definition goes to the source rather than the test', function()
  t.edit('PLAN.md', 'PayoutService')
  vim.lsp.buf.definition()
  t.await_cursor('billing/payouts.py:4')
end)

t.test('definition answers in code when no other server does, CTRL-] too', function()
  t.edit('api/routes.py', 'validate_token(request')
  vim.api.nvim_feedkeys(vim.keycode('<C-]>'), 'x', false)
  t.equal(t.cursor(), 'auth/oauth.py:12')
end)

t.test('definition follows an unsaved edit', function()
  t.edit('auth/oauth.py')
  vim.fn.append(0, { '# one', '# two' })
  t.edit('api/routes.py', 'validate_token(request')
  t.equal(definitions(), { 'auth/oauth.py:14' })
end)

t.test('beside gopls there is one definition, and Sextant fills the gaps', function()
  t.edit('gateway/proxy.go', 'Throttle(seen)')
  t.equal(definitions(), { 'gateway/limiter.go:4' }) -- so both servers know it

  -- gopls counts in UTF-16 and Sextant in bytes, and the line has emoji.
  vim.lsp.start({ name = 'gopls', cmd = { 'gopls' }, root_dir = vim.fs.abspath('gateway') })
  t.await('gopls', function()
    return vim.lsp.get_clients({ name = 'gopls', bufnr = 0 })[1]
  end)
  t.equal(definitions(), { 'gateway/limiter.go:4' })
  t.edit('gateway/proxy.go', 'Throttle]')
  t.equal(definitions(), { 'gateway/limiter.go:4' })
  t.edit('gateway/proxy.go', 'PayoutService')
  t.equal(definitions(), { 'billing/payouts.py:4' })
end)

t.test('references, callers and implementations come once, with gopls or without', function()
  local gate = { 'type Gate interface{ Open() }', 'type Door int', 'func (Door) Open() {}' }
  vim.fn.writefile(gate, 'gateway/limiter.go', 'a')
  local function check()
    t.edit('gateway/proxy.go', 'Throttle(seen)')
    t.equal(references(), { 'gateway/limiter.go:4', 'gateway/proxy.go:4' })
    vim.fn.setqflist({}, 'f')
    vim.lsp.buf.incoming_calls() -- which would ask the user to choose if two servers answered
    t.await_listed('^gateway/proxy.go:4 Forward$')
    vim.cmd.cclose()
    t.edit('gateway/limiter.go', 'Gate interface')
    t.equal(places(vim.lsp.buf.implementation), { 'gateway/limiter.go:6' })
  end
  check()
  vim.lsp.config('gopls', { cmd = { 'gopls' }, filetypes = { 'go' }, root_markers = { 'go.mod' } })
  vim.lsp.enable('gopls')
  t.await('gopls', function()
    local gopls = vim.lsp.get_clients({ name = 'gopls' })[1]
    return gopls and vim.tbl_count(gopls.attached_buffers) == 2
  end)
  check()
  vim.lsp.enable('gopls', false)
end)

t.test('.sextant.toml applies unless the user has set the key', function()
  vim.fn.writefile({ '[nodes]', 'strategy = "interactive"', '[files]', 'exclude = ["auth/**"]' }, '.sextant.toml')
  vim.lsp.config('sextant', { settings = { sextant = { files = { exclude = { 'web/**' } } } } })
  vim.cmd('Sextant node PayoutService')
  t.equal(t.await_prompt().prompt, 'Which PayoutService?')
  vim.cmd('Sextant node basketTotal')
  t.await_message('nothing is named')
  vim.cmd('Sextant node validate_token')
  t.await_cursor('auth/oauth.py:12')
end)

t.test('a folder outside git is a workspace, and odd file names open', function()
  vim.fn.delete('.git', 'rf')
  vim.fn.writefile({ 'def weigh_parcel():', '    pass' }, '100% #1 包裹+.py')
  t.edit('PLAN.md')
  vim.cmd('Sextant goal weigh the parcel')
  t.await_prompt().choose(1)
  t.equal(t.cursor(), '100% #1 包裹+.py:1')
end)

t.test("a message's key leads to its text, and back", function()
  t.edit('web/banner.js', 'banner.closed')
  t.equal(definitions(), { 'web/locales/en.json:3' })
  vim.lsp.buf.hover()
  local window = t.await('hover', function()
    return vim.b.lsp_floating_preview
  end)
  t.contains(t.text(vim.api.nvim_win_get_buf(window)), 'Back on Monday')
  t.edit('web/locales/de.json', 'closed')
  t.equal(references(), { 'web/banner.js:1', 'web/locales/de.json:3', 'web/locales/en.json:3' })
end)
