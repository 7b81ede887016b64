if vim.g.loaded_sextant then
  return
end
vim.g.loaded_sextant = true

if vim.fn.has('nvim-0.11') == 0 then
  local function complain()
    vim.notify('Sextant needs Neovim 0.11 or later.', vim.log.levels.WARN)
  end
  vim.api.nvim_create_user_command('Sextant', complain, { nargs = '*', range = true, bang = true })
  return complain()
end

vim.api.nvim_create_user_command('Sextant', function(invocation)
  require('sextant.command').run(invocation)
end, {
  desc = 'Find the files for a goal, or the definition of a name',
  nargs = '+',
  range = true,
  bang = true,
  complete = function(lead, line, column)
    return require('sextant.command').complete(lead, line:sub(1, column))
  end,
})

-- An autocommand, not on_attach, which the user's own config would replace.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('sextant', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if not client or client.name ~= 'sextant' then
      return
    end
    require('sextant.fallback').install(client)
    require('sextant.lenses').attach(client, event.buf)
  end,
})
