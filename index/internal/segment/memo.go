package segment

import (
	"sync"
	"sync/atomic"
)

// maxAge is how many calls of [Memo.Age] an unused value survives. More keeps more
// memory, and fewer makes questions that alternate decode their files again. It was
// chosen by eye.
const maxAge = 16

// A Memo keeps what callers work out from a segment's files, for as long as they use
// it. It is safe for concurrent use. The zero value is ready.
type Memo struct {
	entries sync.Map // from memoKey to *memoEntry
	now     atomic.Int64
}

type memoKey struct {
	file int
	key  any
}

type memoEntry struct {
	value any
	used  atomic.Int64 // Memo.now at the last use
}

// Load returns the value that is kept for a file and key, or nil.
func (m *Memo) Load(file int, key any) any {
	entry, ok := m.entries.Load(memoKey{file, key})
	if !ok {
		return nil
	}
	return m.use(entry.(*memoEntry))
}

// Keep keeps value unless the file and key have one, and returns the one that is kept.
func (m *Memo) Keep(file int, key, value any) any {
	entry, _ := m.entries.LoadOrStore(memoKey{file, key}, &memoEntry{value: value})
	return m.use(entry.(*memoEntry))
}

func (m *Memo) use(e *memoEntry) any {
	e.used.Store(m.now.Load())
	return e.value
}

// Age makes every value older, and drops those that have long been unused.
func (m *Memo) Age() {
	oldest := m.now.Add(1) - maxAge
	for key, entry := range m.entries.Range {
		if entry.(*memoEntry).used.Load() < oldest {
			m.entries.Delete(key)
		}
	}
}

// Clear drops every value.
func (m *Memo) Clear() { m.entries.Clear() }
