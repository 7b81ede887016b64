package session

// SetBuffer puts unsaved text in the place of the file at path, which need not
// exist. Every later question sees it. The text must not change afterwards.
func (s *Session) SetBuffer(path string, text []byte) { s.first().setBuffer(path, text) }

func (f *folder) setBuffer(path string, text []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.buffers[path] = text
	if f.indexer != nil {
		f.indexer.ws.SetBuffer(path, text)
	}
}

// DropBuffer goes back to the file on disk.
func (s *Session) DropBuffer(path string) { s.first().dropBuffer(path) }

func (f *folder) dropBuffer(path string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.buffers, path)
	if f.indexer != nil {
		f.indexer.ws.DropBuffer(path)
	}
}

// ChangedOnDisk says that the file at path was written, created or deleted. A
// watcher finds that out too, but the next question may come before it does.
func (s *Session) ChangedOnDisk(path string) { s.first().changedOnDisk(path) }

func (f *folder) changedOnDisk(path string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.indexer != nil {
		f.indexer.ws.Invalidate(path)
		f.indexer.touched.Store(true)
		f.searcher.Invalidate()
	}
}

// forgetSearches drops the keyword hits that were cached before files changed.
func (f *folder) forgetSearches() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.searcher.Invalidate()
}
