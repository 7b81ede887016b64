-- "Not this", "more like this", and the second opinion.
local t = require('harness')

local goal = 'Reject an expired OAuth token'

---@param prompt table
---@param part string
local function choose(prompt, part)
  prompt.choose(assert(vim.iter(ipairs(prompt.labels)):find(function(_, label)
    return label:find(part, 1, true) ~= nil
  end), part .. ' is not offered'))
end

---Stands in for a language model's server. It answers when it is told to.
---@return { requests: string[], reply: fun(content: string), stop: fun() }
local function start_model()
  local listener, model, asker = assert(vim.uv.new_tcp()), { requests = {} }, nil
  listener:bind('127.0.0.1', 0)
  listener:listen(4, function()
    local connection, received = assert(vim.uv.new_tcp()), ''
    listener:accept(connection)
    connection:read_start(function(_, chunk)
      received = received .. (chunk or '')
      local head, body = received:match('^(.-)\r\n\r\n(.*)$')
      if chunk and head and #body == tonumber(head:lower():match('content%-length: (%d+)')) then
        asker = connection
        table.insert(model.requests, body)
      end
    end)
  end)
  function model.reply(content)
    local body = vim.json.encode({ choices = { { message = { role = 'assistant', content = content } } } })
    local head = 'HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: %d\r\n\r\n'
    asker:write(head:format(#body) .. body)
  end
  function model.stop()
    listener:close()
  end
  local url = ('http://127.0.0.1:%d/v1'):format(listener:getsockname().port)
  vim.lsp.config('sextant', { cmd_env = { SEXTANT_LLM_URL = url, SEXTANT_LLM_MODEL = 'stub', NO_PROXY = '127.0.0.1' } })
  return model
end

t.test('the keys of the list steer, show what is in force, and undo', function()
  t.await_index()
  vim.cmd('Sextant! goal ' .. goal)
  local before = t.await_list()
  t.press('x')
  local list = t.await_listed('^In force: not auth/oauth.py\napi/routes.py')
  assert(not list:find('\nauth/oauth.py'), list)
  t.press('2Ga')
  t.await_listed('^In force: not auth/oauth.py\nIn force: like api/routes.py\n')
  t.press('1Gu')
  t.await_listed('^In force: like api/routes.py\n.*auth/oauth.py:')
  t.press('Gu')
  t.await_listed('^auth/oauth.py')
  t.equal(t.list(), before)

  vim.fn.setqflist({}, ' ', { lines = { 'another list' } })
  t.equal(vim.fn.maparg('x', 'n'), '')
  vim.cmd('Sextant not')
  t.await_message('not that of a goal or a plan')
end)

t.test('the picker steers, and so do flags and a plan', function()
  t.await_index()
  vim.cmd('Sextant goal ' .. goal)
  choose(t.await_prompt(), 'Not this…')
  choose(t.await_prompt(), 'auth/oauth.py')
  local prompt = t.await_prompt()
  t.contains(prompt.labels[1], 'api/routes.py')
  choose(prompt, 'Undo: not auth/oauth.py')
  t.contains(t.await_prompt().labels[1], 'auth/oauth.py')

  vim.cmd('Sextant! goal --exclude=auth/ --exclude=web/ ' .. goal)
  t.await_listed('^In force: [^\n]*auth/[^\n]*\nIn force: [^\n]*web/[^\n]*\napi/routes.py')
  vim.cmd('Sextant plan ' .. goal)
  t.await_listed('^1%. ')
  vim.cmd('Sextant not *.py')
  assert(not t.await_listed('^In force: not %*%.py\n'):find('%.py:'))
end)

t.test('a second opinion is sent only when asked for, and leaves the cursor on its file', function()
  local model = start_model()
  vim.fn.writefile({ '[llm]', 'rerank = true' }, '.sextant.toml')
  t.await_index()
  vim.cmd('Sextant! goal ' .. goal)
  t.await_listed('^auth/oauth.py.*u: undo$')
  t.equal(model.requests, {})

  vim.cmd('Sextant rerank')
  t.await_listed('^auth/oauth.py.*second opinion…$')
  t.contains(t.await('request', function()
    return model.requests[1]
  end), 'api/routes.py')
  model.reply('{"files": [{"path": "api/routes.py", "reason": "It takes the token"}]}')
  t.await_listed("^api/routes.py[^\n]*the model's choice, number 2 locally: It takes the token")
  t.contains(t.list()[vim.fn.line('.')], 'auth/oauth.py:12 ')
  t.equal(vim.fn.getqflist({ idx = 0 }).idx, vim.fn.line('.'))
  model.stop()
end)

t.test('a second opinion with no server names the variables, and keeps the local answer', function()
  t.await_index()
  vim.g.sextant_rerank = true
  vim.cmd('Sextant goal ' .. goal)
  vim.g.sextant_rerank = nil
  t.await_message('SEXTANT_LLM_URL')
  t.await_listed('^auth/oauth.py.*u: undo$')
end)
