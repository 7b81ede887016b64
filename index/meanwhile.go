package index

import (
	"runtime/debug"
	"sync"
	"sync/atomic"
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

// Lanes is how many goroutines [Snapshot.Share] uses. One question takes no more, since its
// steps are short and other questions may be waiting.
const Lanes = 2

// Share calls do once for each number below n, in no fixed order, and returns when all are
// done. Calls with the same lane never overlap, so each lane can have its own scratch space.
func (s *Snapshot) Share(n int, do func(lane, i int)) {
	var next atomic.Int64
	work := func(lane int) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(lane, i)
		}
	}
	for lane := 1; lane < min(n, Lanes); lane++ {
		defer s.Meanwhile(func() { work(lane) })()
	}
	work(0)
}
