std = 'luajit'
read_globals = {
  vim = {
    other_fields = true,
    fields = {
      b = { other_fields = true, read_only = false },
      bo = { other_fields = true, read_only = false },
      g = { other_fields = true, read_only = false },
    },
  },
}
files['**/test'] = { globals = { 'vim' } }
