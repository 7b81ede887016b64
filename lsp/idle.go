package lsp

import (
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"sextant/index/lang"
)

const (
	// idleAfter is how long after its last work an indexer counts as idle.
	idleAfter = 2 * time.Second
	// worthReleasing is the growth below which memory is kept, as the next request
	// would only have to fetch it again.
	worthReleasing = 40 << 20
)

// heldAtRest is what the process held after its last release.
var heldAtRest atomic.Int64

// rest returns to the system the memory that indexing or a run of requests has
// left. The runtime would take minutes over it, and C's allocator for ever.
func (x *indexer) rest() {
	if !x.ready() || heldMemory() < heldAtRest.Load()+worthReleasing {
		return
	}
	x.ws.Forget()
	debug.FreeOSMemory() // which moves what pools hold to their second chance
	debug.FreeOSMemory()
	lang.ReleaseMemory()
	heldAtRest.Store(heldMemory())
}

// worked puts off the indexer's rest.
func (x *indexer) worked() { x.idle.Reset(idleAfter) }

// heldMemory returns the bytes that the runtime has from the system.
func heldMemory() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
