-- :Sextant map.
local t = require('harness')

---Waits for a line of the map, and puts the cursor on it.
---@param pattern string
local function go_to(pattern)
  t.await('line ' .. pattern, function()
    return vim.bo.filetype == 'sextantmap' and vim.fn.search(pattern, 'cw') > 0
  end)
end

t.test('the map folds, jumps, and zooms in and out', function()
  vim.cmd('Sextant map')
  go_to([[^  billing/  2 files, python]])
  local part = vim.fn.line('.')
  t.equal(vim.fn.foldclosed(part + 1), part)
  t.press('za')
  t.equal(vim.fn.foldclosed(part + 1), -1)
  go_to([[^    PayoutService  class]])
  t.press('<CR>')
  t.equal(t.cursor(), 'billing/payouts.py:4')
  t.equal(vim.wo.foldmethod, 'manual')

  vim.cmd.wincmd('p')
  vim.fn.cursor(part, 1)
  t.press('<CR>')
  go_to([[\%1l^billing  2 files]])
  t.press('-')
  t.await('the whole map', function()
    return vim.startswith(vim.fn.getline(1), 'my shop')
  end)
  t.equal(vim.fn.line('.'), part)
  t.press('q')
  t.equal(vim.fn.winnr('$'), 1)
end)

t.test('the map of a file is its outline, and an unknown folder names the nearest', function()
  t.edit('billing/payouts.py')
  vim.cmd('Sextant map %')
  go_to([[^    refund  method, \d user]])
  t.press('<CR>')
  t.equal(t.cursor(), 'billing/payouts.py:7')
  vim.cmd('Sextant map biling')
  t.await_message('billing')
end)
