package session

import (
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"sextant/index/lang"
)

// Both limits were chosen by eye, to meet the limits on an idle server's memory
// in docs/dev/performance.md.
const (
	// idleAfter is how long after its last work an indexer counts as idle.
	idleAfter = 2 * time.Second
	// worthReleasing is the growth below which memory is kept, as the next question
	// would only have to fetch it again.
	worthReleasing = 40 << 20
)

// heldAfterRelease is the number of bytes that the process held after it last released
// memory. All sessions of a process share one heap, so they share this figure.
var heldAfterRelease atomic.Int64

// These count the questions of all sessions. What a running one holds must not be taken for what an
// idle process needs, or else it would never be released.
var questionsBegun, questionsEnded atomic.Int64

// worked restarts the timer after which an idle indexer releases memory.
func (x *indexer) worked() {
	if x.idle != nil {
		x.idle.Reset(idleAfter)
	}
}

// releaseMemory returns to the system what indexing or a run of questions has
// left. Go's runtime would take minutes to do so, and C's allocator never would.
func (x *indexer) releaseMemory() {
	begun := questionsBegun.Load()
	if !isClosed(x.scanned) || questionsEnded.Load() != begun || heldMemory() < heldAfterRelease.Load()+worthReleasing {
		return
	}
	x.ws.Forget()
	// What a sync.Pool holds survives one collection, so it takes two to free it.
	debug.FreeOSMemory()
	debug.FreeOSMemory()
	lang.ReleaseMemory()
	if held := heldMemory(); questionsBegun.Load() == begun {
		heldAfterRelease.Store(held)
	}
}

// heldMemory returns the bytes that the runtime has from the system.
func heldMemory() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
