package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastHeapGoal is how far the heap may grow before it is collected, however little of it is
// live. The index is mapped, so by Go's default the heap would be collected several times in one
// question. An idle server gives the memory back. The number was chosen by eye.
const leastHeapGoal = 128 << 20

// paceCollector lets the heap grow to leastHeapGoal, or else double, unless GOGC is set.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const (
		usualPercent = 100
		// Go scales its own least goal, which is this at the usual percent.
		usualLeastGoal = 4 << 20
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var afterEachCollection func(struct{})
	pace := func(liveBytes uint64) {
		debug.SetGCPercent(max(usualPercent, int(usualPercent*leastHeapGoal/max(liveBytes, usualLeastGoal))-usualPercent))
		runtime.AddCleanup(new([32]byte), afterEachCollection, struct{}{})
	}
	afterEachCollection = func(struct{}) {
		metrics.Read(live)
		pace(live[0].Value.Uint64())
	}
	pace(0)
}
