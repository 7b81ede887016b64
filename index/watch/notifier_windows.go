package watch

import (
	"encoding/binary"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"unicode/utf16"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sys/windows"
)

// A treeNotifier holds one handle for a whole tree. fsnotify holds one for each folder,
// and Windows then refuses to rename any folder above those.
type treeNotifier struct {
	to      sink
	stop    windows.Handle // an event that Close sets
	readers sync.WaitGroup

	mu      sync.Mutex
	folders map[string]bool // those whose entries are reported
	tops    map[string]bool // those that have a handle
}

func newNotifier(to sink) (notifier, error) {
	stop, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return nil, err
	}
	return &treeNotifier{to: to, stop: stop, folders: map[string]bool{}, tops: map[string]bool{}}, nil
}

func (n *treeNotifier) Add(dir string) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.folders[dir] = true
	for top := range n.tops {
		if rel, err := filepath.Rel(top, dir); err == nil && filepath.IsLocal(rel) {
			return nil
		}
	}
	started := make(chan error)
	n.readers.Go(func() { n.read(dir, started) })
	if err := <-started; err != nil {
		delete(n.folders, dir)
		return &os.PathError{Op: "watch", Path: dir, Err: err}
	}
	n.tops[dir] = true
	return nil
}

func (n *treeNotifier) Remove(dir string) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.folders, dir)
	return nil
}

func (n *treeNotifier) WatchList() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Collect(maps.Keys(n.folders))
}

func (n *treeNotifier) Close() error {
	if err := windows.SetEvent(n.stop); err != nil {
		return err
	}
	n.readers.Wait()
	return windows.CloseHandle(n.stop)
}

// read reports the changes below top until Close. It sends one value to started,
// once the system has begun to record them or has refused to.
func (n *treeNotifier) read(top string, started chan<- error) {
	runtime.LockOSThread() // a request ends with the thread that made it
	defer runtime.UnlockOSThread()
	r, err := openRequest(top)
	if err == nil {
		defer r.close()
		err = r.start()
	}
	if started <- err; err != nil {
		return
	}
	for err == nil {
		var changes []byte
		if first, _ := windows.WaitForMultipleObjects([]windows.Handle{n.stop, r.state.HEvent}, false, windows.INFINITE); first == windows.WAIT_OBJECT_0 {
			r.cancel()
			return
		}
		if changes, err = r.result(); err == nil {
			n.report(top, changes)
			err = r.start()
		}
	}
	n.to.lost(err)
}

// report passes on a series of FILE_NOTIFY_INFORMATION records. Each has the distance to
// the next, an action, the size of a name and then the name.
func (n *treeNotifier) report(top string, changes []byte) {
	for next := uint32(1); next != 0; changes = changes[next:] {
		next = binary.LittleEndian.Uint32(changes)
		name := make([]uint16, binary.LittleEndian.Uint32(changes[8:])/2)
		for i := range name {
			name[i] = binary.LittleEndian.Uint16(changes[12+2*i:])
		}
		event := fsnotify.Event{Name: filepath.Join(top, string(utf16.Decode(name))), Op: operations[binary.LittleEndian.Uint32(changes[4:])]}
		n.mu.Lock()
		wanted := n.folders[filepath.Dir(event.Name)]
		n.mu.Unlock()
		if wanted {
			n.to.event(event)
		}
	}
}

var operations = map[uint32]fsnotify.Op{
	windows.FILE_ACTION_ADDED:            fsnotify.Create,
	windows.FILE_ACTION_REMOVED:          fsnotify.Remove,
	windows.FILE_ACTION_MODIFIED:         fsnotify.Write,
	windows.FILE_ACTION_RENAMED_OLD_NAME: fsnotify.Rename,
	windows.FILE_ACTION_RENAMED_NEW_NAME: fsnotify.Create,
}

// A request asks the system for the next changes in a tree. The system writes to it
// from start until result or cancel.
type request struct {
	buffer [64 << 10]byte // the most that a network drive accepts; first, to be aligned
	folder windows.Handle
	state  windows.Overlapped
	pinner runtime.Pinner
}

func openRequest(dir string) (*request, error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return nil, err
	}
	r := new(request)
	r.folder, err = windows.CreateFile(name, windows.FILE_LIST_DIRECTORY, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE|windows.FILE_SHARE_DELETE,
		nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OVERLAPPED, 0)
	if err != nil {
		return nil, err
	}
	if r.state.HEvent, err = windows.CreateEvent(nil, 1, 0, nil); err != nil {
		_ = windows.CloseHandle(r.folder)
		return nil, err
	}
	r.pinner.Pin(r)
	return r, nil
}

func (r *request) start() error {
	const kinds = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME | windows.FILE_NOTIFY_CHANGE_SIZE | windows.FILE_NOTIFY_CHANGE_LAST_WRITE
	return windows.ReadDirectoryChanges(r.folder, &r.buffer[0], uint32(len(r.buffer)), true, kinds, nil, &r.state, 0)
}

// result waits for the request to end. The records last until the next start.
func (r *request) result() ([]byte, error) {
	var size uint32
	err := windows.GetOverlappedResult(r.folder, &r.state, &size, true)
	if err == nil && size == 0 {
		err = fsnotify.ErrEventOverflow
	}
	return r.buffer[:size], err
}

func (r *request) cancel() {
	_ = windows.CancelIoEx(r.folder, &r.state) // it fails if the request has already ended, which does no harm
	_, _ = r.result()
}

func (r *request) close() {
	_, _ = windows.CloseHandle(r.folder), windows.CloseHandle(r.state.HEvent)
	r.pinner.Unpin()
}
