package lsp

import (
	"os"
	"time"
)

// followEditor stops the server when the editor's process dies. Our input does not
// always end then, because another child of the editor may hold the pipe open. It does
// nothing if that process cannot be seen at the start, as from inside a container.
func (s *server) followEditor(id int) {
	editor, err := os.FindProcess(id)
	if id <= 0 || err != nil {
		return
	}
	defer func() { _ = editor.Release() }()
	// A process that has died, but has not been waited for, still seems to run. It is no
	// longer our parent, though, so check that too.
	isParent := os.Getppid() == id
	runs := func() bool { return isRunning(editor) && (!isParent || os.Getppid() == id) }
	if !runs() {
		return
	}
	for tick := time.Tick(2 * time.Second); runs(); {
		select {
		case <-tick:
		case <-s.ctx.Done():
			return
		}
	}
	s.quit()
}
