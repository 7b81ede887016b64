-- :Sextant and its subcommands.
local t = require('harness')

local oauth_goal = 'Reject an expired OAuth token'

t.test('the archive resolves a goal away from the checkout', function()
  local result = vim.json.decode(t.system({ t.release .. '/bin/sextant', 'resolve', '--json', oauth_goal }))
  t.equal(result.files[1].path, 'auth/oauth.py')
  t.equal(vim.lsp.config.sextant.cmd[1], t.release .. '/bin/sextant')
end)

t.test('goal offers the files, lists the reasons and opens the best function', function()
  t.await_index()
  vim.cmd('Sextant goal ' .. oauth_goal)
  local prompt = t.await_prompt()
  assert(prompt.labels[1]:match('^%d%.%d%d  auth/oauth.py  validate_token: .*keyword match'), prompt.labels[1])
  assert(t.list()[1]:match('^auth/oauth.py:12 .*keyword match'), t.list()[1])
  prompt.choose(1)
  t.equal(t.cursor(), 'auth/oauth.py:12')
end)

t.test('goal and plan set the runners-up apart', function()
  t.await_index()
  vim.cmd('Sextant goal ' .. oauth_goal)
  local prompt = t.await_prompt()
  local last = #prompt.labels - 2 -- before the two ways to steer
  assert(not prompt.labels[1]:find('runner'), prompt.labels[1])
  local path = assert(prompt.labels[last]:match('^0%.%d%d %(runner%-up%)  (%S+)'), prompt.labels[last])
  t.contains(table.concat(t.list(), '\n'), '\nRunners-up (below the threshold)\n')
  prompt.choose(last)
  t.equal(vim.fn.expand('%:.'), path)
  t.contains(t.list()[vim.fn.getqflist({ idx = 0 }).idx], t.cursor() .. ' 0.')
  vim.cmd('Sextant plan ' .. oauth_goal)
  local list = table.concat(t.await_list(), '\n')
  assert(list:match('\nauth/oauth.py:12 .*\nRunners%-up[^\n]*\n%S+ 0%.%d%d %(runner%-up%)'), list)
end)

t.test('goal starts the server from an empty buffer, and asks for the goal', function()
  local input = vim.ui.input
  vim.ui.input = function(_, on_confirm)
    on_confirm(oauth_goal)
  end
  vim.cmd('Sextant! goal')
  vim.ui.input = input
  t.contains(table.concat(t.await_list(), '\n'), 'auth/oauth.py:')
end)

t.test('goal reads a range, which does not find itself', function()
  t.edit('api/routes.py')
  vim.cmd('10Sextant! goal')
  t.contains(t.await_list()[1], 'billing/ledger.py:8 ')
  t.equal(t.prompts, {})
end)

t.test('goal marks a best effort, and says when nothing matches', function()
  t.await_index()
  vim.cmd('Sextant! goal --min-confidence=1 --limit=1 ledger cents')
  t.contains(t.await_list()[1], '(best effort)')
  t.contains(vim.w.quickfix_title, 'confidence')
  vim.cmd('Sextant goal --zyzzyva quux')
  t.await_message('match')
  t.equal(t.prompts, {})
end)

t.test('goal sees an unsaved edit in another buffer', function()
  t.edit('billing/ledger.py')
  vim.fn.append('$', { '', '', 'def shred_invoices():', '    pass' })
  vim.cmd('hide enew')
  vim.cmd('Sextant! goal shred the invoices')
  t.contains(t.await_list()[1], 'billing/ledger.py:13 ')
end)

t.test('plan lists the files under each step', function()
  t.edit('PLAN.md')
  vim.cmd('Sextant plan')
  local list = '\n' .. table.concat(t.await_list(), '\n')
  t.contains(list, '\n1. Reject an expired OAuth token sooner\nauth/oauth.py:12 ')
  t.contains(list, '\n2. Round the ledger balance to whole cents\n')
  t.contains(list:match('\n2%..*'), 'billing/ledger.py:8 ')
end)

t.test('plan reports a malformed plan with its line', function()
  vim.fn.setline(1, { '{"goal": "Harden",', ' "subgoals": [{"title": }]}' })
  vim.cmd('Sextant plan')
  t.await_message('line 2')
end)

t.test('plan asks when the buffer is not one', function()
  vim.fn.writefile({ '1. Definitions.' }, 'LICENSE.txt')
  t.edit('LICENSE.txt')
  local input = vim.ui.input
  vim.ui.input = function(_, on_confirm)
    vim.ui.input = input
    on_confirm(oauth_goal)
  end
  vim.cmd('Sextant plan')
  t.equal(t.await_list()[1], '1. ' .. oauth_goal)
end)

t.test('a listed result follows later edits', function()
  t.await_index()
  vim.cmd('Sextant! goal ' .. oauth_goal)
  t.await_list()
  vim.cmd.cclose()
  t.edit('auth/oauth.py')
  vim.cmd('normal! gg30O')
  vim.cmd('cc 1')
  t.equal(t.cursor(), 'auth/oauth.py:42')
end)

t.test('goals and names are found in a second folder, which is named', function()
  local depot = vim.fs.normalize(vim.fn.getcwd() .. '/../depot')
  vim.fn.mkdir(depot)
  vim.fn.writefile({ 'def dispatch_courier():', '    pass', 'class PayoutService: pass' }, depot .. '/courier.py')
  t.edit('PLAN.md')
  vim.lsp.buf.add_workspace_folder(depot)
  vim.cmd('Sextant! node PayoutService')
  t.equal(vim.list_slice(t.await_prompt().labels, 1, 2), {
    'class PayoutService  my shop/billing/payouts.py:4',
    'class PayoutService  depot/courier.py:3',
  })
  vim.cmd('Sextant goal dispatch a courier')
  t.contains(t.await_prompt().labels[1], '  depot/courier.py  ')
end)

t.test('a long list of nodes says that it is cut short', function()
  vim.fn.writefile(vim.fn['repeat']({ 'class Box:', '    def stack(self): pass' }, 230), 'boxes.py')
  vim.cmd('Sextant! node stack')
  local prompt = t.await_prompt()
  t.equal({ prompt.prompt, #prompt.labels }, { 'Which stack? (the best 200 of 230)', 200 })
end)

t.test('context blames a budget that is too small', function()
  vim.cmd('Sextant context --budget=20 ' .. oauth_goal)
  t.await_message('nothing fits in a budget of 20 tokens')
end)

t.test('context shows a pack within its budget', function()
  vim.cmd('Sextant context --budget=600 ' .. oauth_goal)
  t.contains(t.await_scratch(), 'def validate_token(token):')
  t.equal(vim.bo.filetype, 'markdown')
  assert(tonumber(t.await_message('of 600 tokens'):match('%d+')) <= 600)
end)

t.test('node goes to the source rather than the test', function()
  vim.cmd('Sextant node PayoutService')
  t.await_cursor('billing/payouts.py:4')
  t.equal(vim.fn.expand('<cword>'), 'PayoutService')
  t.equal(t.prompts, {})
end)

t.test('node! offers the matches for the word at the cursor, source first', function()
  t.edit('PLAN.md', 'PayoutService')
  vim.cmd('Sextant! node')
  local prompt = t.await_prompt()
  t.equal(vim.list_slice(prompt.labels, 1, 2), {
    'class PayoutService  billing/payouts.py:4',
    'class PayoutService  api/tests/fakes.py:1  (test)',
  })
  prompt.choose(2)
  t.equal(t.cursor(), 'api/tests/fakes.py:1')
end)

t.test('node reads a selection, and reports a miss', function()
  t.edit('api/routes.py', 'refund(user')
  vim.api.nvim_feedkeys(vim.keycode('ve:Sextant node<CR>'), 'x', false)
  t.await_cursor('billing/payouts.py:7')
  vim.cmd('Sextant node Zyzzyva')
  t.await_message('nothing is named "Zyzzyva"')
end)

t.test('deps lists both directions, of a file and of the word at the cursor', function()
  t.edit('billing/payouts.py')
  vim.cmd('Sextant deps %')
  t.contains(t.await_list()[1], 'billing/ledger.py:')
  vim.cmd.cclose()
  t.edit('auth/oauth.py', 'validate_token')
  vim.cmd('Sextant deps --reverse')
  t.contains(table.concat(t.await_list(), '\n'), 'api/routes.py:6 post_refund calls validate_token')
  t.equal(vim.fn.getqflist()[1].col, 12)
end)

t.test('deps marks what is not certain, and filters by kind', function()
  vim.fn.writefile({
    'from billing.payouts import PayoutService',
    'class Card(PayoutService):',
    '    def refund(self): pass',
    'def undo(order): order.refund()',
  }, 'cards.py')
  t.edit('cards.py')
  vim.cmd('Sextant deps --reverse Card.refund')
  local list = table.concat(t.await_list(), '\n')
  t.contains(list, 'api/routes.py:7 post_refund calls refund (through PayoutService.refund)')
  t.contains(list, 'cards.py:4 possible: def undo(order): order.refund()')
  vim.cmd.cclose()
  vim.cmd('Sextant deps --reverse --kind=inherits,implements PayoutService')
  t.equal(t.await_list()[1], 'cards.py:2 Card inherits PayoutService')
  vim.cmd('Sextant deps --kind=extends Card')
  t.await_message('kind "extends" is not one of')
end)

t.test('status names a skipped file, and reindex counts a new one', function()
  vim.fn.writefile(vim.fn.eval('0z00010200'), 'firmware.py')
  vim.cmd('Sextant status')
  local status = t.await_scratch()
  assert(status:match('firmware.py.*binary'), status)
  vim.fn.writefile({ 'RATE = 1' }, 'rates.py')
  vim.cmd('Sextant reindex')
  t.await_message(('indexed %d files'):format(status:match('(%d+) files') + 1))
end)

t.test('status names a bad settings file', function()
  vim.fn.writefile({ 'typo = 1' }, '.sextant.toml')
  vim.cmd('Sextant status')
  assert(t.await_scratch():match('not applied: .*%.sextant%.toml: .*typo'), t.text())
end)

t.test('completion knows commands, flags, values and names', function()
  local function complete(line)
    return vim.fn.getcompletion(line, 'cmdline')
  end
  t.await_index()
  t.equal(complete('Sextant '), {
    'context', 'deps', 'goal', 'impact', 'like', 'map', 'node', 'not', 'plan',
    'refresh', 'reindex', 'rerank', 'status', 'undo',
  })
  t.equal(complete('1,2Sextant! go'), { 'goal' })
  t.equal(complete('Sextant deps --r'), { '--reverse' })
  t.equal(complete('Sextant goal --type=b'), { '--type=bug_fix' })
  t.equal(complete('Sextant node PayoutS')[1], 'PayoutService')
end)

t.test('bad usage names the cause', function()
  for command, cause in pairs({
    ['Sextant frobnicate'] = 'unknown command "frobnicate"',
    ['Sextant goal --limit=many tokens'] = '--limit needs a number',
    ['Sextant goal --type tokens'] = '--type needs a value',
    ['Sextant goal --type=chore tokens'] = 'chore',
    ['Sextant deps'] = 'give a name',
  }) do
    vim.cmd(command)
    t.await_message(cause)
  end
end)

t.test('a missing binary is reported with what to do', function()
  vim.lsp.config('sextant', { cmd = { t.release .. '/absent', 'lsp' } })
  vim.cmd('Sextant status')
  t.await_message('absent. Put `sextant` on PATH')
  vim.cmd('silent checkhealth sextant')
  assert(t.text():match('ERROR cannot run'), t.text())
end)

t.test('checkhealth finds the binary and the workspace', function()
  t.edit('PLAN.md')
  vim.cmd('silent checkhealth sextant')
  assert(t.text():match('my shop: %d+ files indexed'), t.text())
  assert(not t.text():match('ERROR') and not t.text():match('WARNING'), t.text())
end)

t.test('an older Neovim is told what the plugin needs', function()
  local run = vim.system({
    vim.v.progpath, '--clean', '--headless',
    '--cmd', 'lua vim.fn.has = function() return 0 end',
    '--cmd', 'set runtimepath+=' .. vim.fn.fnameescape(t.release .. '/editors/nvim'),
    '-c', 'Sextant goal tokens', '-c', 'quit',
  }, { text = true }):wait()
  t.equal(vim.split(vim.trim(run.stderr), '\r?\n'), vim.fn['repeat']({ 'Sextant needs Neovim 0.11 or later.' }, 2))
end)

t.test('the help file covers every command', function()
  vim.cmd.helptags(vim.fn.fnameescape(t.release .. '/editors/nvim/doc'))
  for _, name in ipairs(vim.fn.getcompletion('Sextant ', 'cmdline')) do
    t.equal(vim.fn.getcompletion(':Sextant-' .. name, 'help')[1], ':Sextant-' .. name)
  end
end)
