package debounce_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"sextant/lsp/internal/debounce"
)

// The clock of these tests is synctest's, so they never wait.
func TestTask(t *testing.T) {
	const pause, runTime = 10 * time.Second, 3 * time.Second
	afterPause, soon := (*debounce.Task).AfterPause, (*debounce.Task).Soon
	for name, test := range map[string]struct {
		tell    func(*debounce.Task)
		seconds []int // at which the task is told of a change
		want    string
	}{
		"no change":                 {afterPause, nil, ""},
		"typing":                    {afterPause, []int{0, 6, 12}, "22s-25s "},
		"typing during a run":       {afterPause, []int{0, 11}, "10s-11s 21s-24s "},
		"changes that do not pause": {soon, []int{0, 7, 14, 21}, "10s-13s 24s-27s "},
		"one of those during a run": {soon, []int{0, 11}, "10s-11s 21s-24s "},
	} {
		synctest.Test(t, func(t *testing.T) {
			start, runs := time.Now(), make(chan string, 10)
			task := debounce.New(t.Context(), pause, func(ctx context.Context) {
				began := time.Since(start)
				select {
				case <-ctx.Done():
				case <-time.After(runTime):
				}
				runs <- fmt.Sprint(began, "-", time.Since(start), " ")
			})
			for _, at := range test.seconds {
				time.Sleep(time.Until(start.Add(time.Duration(at) * time.Second)))
				test.tell(task)
			}
			time.Sleep(time.Hour)
			got := ""
			for len(runs) > 0 {
				got += <-runs
			}
			if got != test.want {
				t.Errorf("%s: the runs were %q, want %q", name, got, test.want)
			}
		})
	}
}
