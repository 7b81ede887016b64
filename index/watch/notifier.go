package watch

import "github.com/fsnotify/fsnotify"

// A notifier tells of changes to the entries of some folders, as fsnotify does.
// Each system has its own newNotifier, and says whether events are reliable.
type notifier interface {
	Add(dir string) error
	Remove(dir string) error
	WatchList() []string
	Close() error
}

// A sink hears from a notifier, on any goroutine.
type sink struct {
	event func(fsnotify.Event)
	lost  func(error)
}
