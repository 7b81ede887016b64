-- Names as text and code write them, and the ways between them.
local t = require('harness')

t.test('a name in text keeps its marks, and loses those of Markdown', function()
  t.add('forum')
  for _, case in ipairs({
    { 'NOTES.md', 'expel!', 'models/member.rb:14' },
    { 'NOTES.md', 'PageRepo_', 'repos/Repos.php:8' },
    { 'models/comment.rb', 'is_banned?', 'models/member.rb:10' },
    { 'views/profile.html.erb', 'is_banned?', 'models/member.rb:10' },
  }) do
    t.edit('forum/' .. case[1], case[2])
    vim.lsp.buf.definition()
    t.await_cursor('forum/' .. case[3])
  end
end)

t.test('node at the cursor goes where the definition does, and on no name to the file', function()
  t.add('forum')
  t.edit('forum/models/comment.rb', 'can_invite?')
  vim.cmd('Sextant node')
  t.await_cursor('forum/models/member.rb:6')
  t.edit('forum/repos/Repos.php', 'destroy();')
  vim.cmd('Sextant node')
  t.await_cursor('forum/repos/Repos.php:10')
  vim.fn.cursor(12, 1)
  vim.cmd('Sextant node')
  t.await_cursor('forum/repos/Repos.php:1')
  t.equal(t.messages, {})
end)

t.test('node counts only the matches of the best kind', function()
  local box = { 'class Box:', '    def stack(self): pass', '    def unstack(self): pass' }
  vim.fn.writefile(vim.fn['repeat'](box, 3), 'boxes.py')
  vim.cmd('Sextant node stack')
  t.await_message('the best of 3 equal matches')
end)

t.test('with two folders a shown path is a name, and a lens favours its own folder', function()
  local depot = vim.fs.normalize(vim.fn.getcwd() .. '/../depot')
  vim.fn.mkdir(depot)
  vim.fn.writefile({ 'import os', 'def ledger_balance(): pass' }, depot .. '/books.py')
  vim.fn.writefile({ '# TODO: round the ledger balance to whole cents' }, depot .. '/later.py')
  t.edit('PLAN.md')
  local client = vim.lsp.get_clients({ name = 'sextant' })[1]
  vim.lsp.buf.add_workspace_folder(depot)
  vim.cmd('Sextant node depot/books.py:2')
  t.await_cursor(depot .. '/books.py:2')

  vim.cmd.edit(depot .. '/later.py')
  vim.lsp.buf_attach_client(0, client.id)
  t.run_lens(client, 1)
  t.contains(t.await_prompt().labels[1], '  depot/books.py  ')
end)

t.test('deps lists the way to another name, or says that it leads the other way', function()
  vim.cmd('Sextant deps --to=record_entry post_refund')
  t.equal(t.await_list(), {
    'Way 1',
    'api/routes.py:7 post_refund calls refund',
    'billing/payouts.py:8 refund calls record_entry',
    'billing/ledger.py:4 record_entry',
  })
  vim.cmd('Sextant deps --to=post_refund record_entry')
  t.await_message('no path from record_entry to post_refund; one leads the other way')
  vim.cmd([[Sextant deps --to=GET\ /zyzzyva record_entry]])
  t.await_message('"GET /zyzzyva"')
end)

t.test('the call hierarchy lists callers and callees', function()
  t.edit('billing/payouts.py', 'refund(')
  vim.lsp.buf.incoming_calls()
  t.await_listed('api/routes.py:7 post_refund')
  vim.cmd.cclose()
  t.edit('billing/payouts.py', 'refund(')
  vim.lsp.buf.outgoing_calls()
  t.await_listed('record_entry')
end)
