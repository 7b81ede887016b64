//go:build unix

package lsp

import (
	"errors"
	"os"
	"syscall"
)

func isRunning(p *os.Process) bool {
	return !errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
