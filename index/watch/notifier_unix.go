//go:build unix

package watch

import "github.com/fsnotify/fsnotify"

func newNotifier(to sink) (notifier, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// Events are drained at once, so that the system's queue does not fill during a rescan.
	go func() {
		for event := range notify.Events {
			to.event(event)
		}
	}()
	go func() {
		for err := range notify.Errors {
			to.lost(err)
		}
	}()
	return notify, nil
}
