package segment

import (
	"maps"
	"sync"
	"sync/atomic"
)

// maxAge is how many calls of [Memo.Age] an unused value survives. More keeps more
// memory, and fewer makes questions that alternate decode their files again. It was
// chosen by eye.
const maxAge = 16

// A Memo keeps what callers work out from a segment's files, for as long as they use
// it. It is safe for concurrent use.
type Memo struct {
	files []atomic.Pointer[fileMemo] // nil for a file that has nothing
	now   atomic.Int64
}

type fileMemo struct {
	mu      sync.Mutex
	entries map[any]*memoEntry
}

type memoEntry struct {
	value any
	used  int64 // Memo.now at the last use
}

// Load returns the value that is kept for a file and key, or nil.
func (m *Memo) Load(file int, key any) any {
	f := m.files[file].Load()
	if f == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return m.use(f.entries[key])
}

// Keep keeps value unless the file and key have one, and returns the one that is kept.
func (m *Memo) Keep(file int, key, value any) any {
	f := m.files[file].Load()
	if f == nil {
		// If another goroutine does the same, one value is lost and is worked out again.
		f = &fileMemo{entries: map[any]*memoEntry{}}
		m.files[file].Store(f)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.entries[key] == nil {
		f.entries[key] = &memoEntry{value: value}
	}
	return m.use(f.entries[key])
}

func (m *Memo) use(e *memoEntry) any {
	if e == nil {
		return nil
	}
	e.used = m.now.Load()
	return e.value
}

// Age makes every value older, and now and then drops those that have long been unused.
func (m *Memo) Age() {
	const sweepEvery = maxAge / 4 // a sweep visits every value
	now := m.now.Add(1)
	for i := 0; i < len(m.files) && now%sweepEvery == 0; i++ {
		if f := m.files[i].Load(); f != nil && f.dropUnusedSince(now-maxAge) {
			m.files[i].Store(nil)
		}
	}
}

func (f *fileMemo) dropUnusedSince(oldest int64) (isEmpty bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.DeleteFunc(f.entries, func(_ any, e *memoEntry) bool { return e.used < oldest })
	return len(f.entries) == 0
}

// Clear drops every value.
func (m *Memo) Clear() {
	for i := range m.files {
		m.files[i].Store(nil)
	}
}
