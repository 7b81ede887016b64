package lsp

import (
	"os"

	"golang.org/x/sys/windows"
)

func isRunning(p *os.Process) bool {
	var event uint32
	err := p.WithHandle(func(handle uintptr) { event, _ = windows.WaitForSingleObject(windows.Handle(handle), 0) })
	return err == nil && event != windows.WAIT_OBJECT_0
}
