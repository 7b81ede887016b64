package index

import (
	"runtime/debug"
	"sync"
)

// Meanwhile reads the snapshot on another goroutine. The caller must wait for it
// before its [Workspace.View] returns, and may wait more than once. A panic, which is
// how a damaged cache is reported, is passed on to the first wait.
func (s *Snapshot) Meanwhile(read func()) (wait func()) {
	ended := make(chan any, 1)
	go func() {
		debug.SetPanicOnFault(true)
		defer func() { ended <- recover() }()
		read()
	}()
	var once sync.Once
	return func() {
		once.Do(func() {
			if cause := <-ended; cause != nil {
				panic(cause)
			}
		})
	}
}
