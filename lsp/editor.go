package lsp

import (
	"os"
	"time"
)

// followEditor ends the server when the editor dies while another of its children
// keeps our input open. An editor that cannot be seen at the start, as from inside
// a container, is not followed.
func (s *server) followEditor(id int) {
	editor, err := os.FindProcess(id)
	if id <= 0 || err != nil {
		return
	}
	defer func() { _ = editor.Release() }()
	// A dead editor that nobody has waited for still seems to run, but is no longer our parent.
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
