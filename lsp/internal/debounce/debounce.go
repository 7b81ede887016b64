// Package debounce runs a task once the changes to its input have paused.
package debounce

import (
	"context"
	"sync"
	"time"
)

// A Task is work whose result goes out of date. Its runs never overlap, and nothing of
// it is active between them. Its methods return at once, and are safe for concurrent use.
type Task struct {
	ctx   context.Context
	pause time.Duration
	work  func(context.Context)

	running sync.Mutex // held during a run

	mu sync.Mutex
	// timer starts the next run, and cancel ends that run whether it has begun or not.
	// Both are nil until a run is first asked for.
	timer  *time.Timer
	cancel func()
	due    time.Time // when timer fires
}

// New returns a task that does nothing until it is told of a change. The context of a run
// ends with ctx, and as soon as there is another change.
func New(ctx context.Context, pause time.Duration, work func(context.Context)) *Task {
	return &Task{ctx: ctx, pause: pause, work: work}
}

// AfterPause cancels the run that is under way, and starts another once a whole pause has
// passed with no further call.
func (t *Task) AfterPause() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.restart()
}

// Soon is like AfterPause, but does not put off a run that is waiting to start. It is for
// changes that may never pause, such as those to a log file.
func (t *Task) Soon() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !time.Now().Before(t.due) {
		t.restart()
	}
}

// restart replaces the last run, whatever has become of it. The caller holds t.mu.
func (t *Task) restart() {
	if t.timer != nil {
		t.timer.Stop()
		t.cancel()
	}
	ctx, cancel := context.WithCancel(t.ctx)
	t.cancel, t.due = cancel, time.Now().Add(t.pause)
	t.timer = time.AfterFunc(t.pause, func() {
		defer cancel()
		t.running.Lock()
		defer t.running.Unlock()
		if ctx.Err() == nil {
			t.work(ctx)
		}
	})
}
