package lsp_test

import "testing"

func TestFilesAreReadAsTheSettingsSay(t *testing.T) {
	f := newFolder(t, `
-- .sextant.toml --
files.languages."*.cgi" = "python"
files.encodings."*.py" = "latin1"
-- run.cgi --
from menu import price
price()
`)
	f.write("menu.py", "caf\xe9 = 1; price = 2\n")
	f.write("batch.py", "price() # \x00\n")
	e := start(t, f.dir, nil)
	e.Open("run.cgi", f.read("run.cgi"))
	same(t, "into a closed file", []string{"menu.py:0:10-15"}, e.definition("run.cgi", "price()"))

	// The editor has decoded what it sends.
	e.Open("menu.py", "café = 1; price = 2\n")
	same(t, "from an open one", []string{"run.cgi:0:17-22", "run.cgi:1:0-5"}, e.references("menu.py", "price", false))
	e.await("window/showMessage", "batch.py spells")
}
