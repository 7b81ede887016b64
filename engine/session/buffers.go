package session

// SetBuffer puts unsaved text in the place of the file at path, which need not
// exist. Every later question sees it. The text must not change afterwards.
func (s *Session) SetBuffer(path string, text []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.buffers[path] = text
	if s.indexer != nil {
		s.indexer.ws.SetBuffer(path, text)
	}
}

// DropBuffer goes back to the file on disk.
func (s *Session) DropBuffer(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.buffers, path)
	if s.indexer != nil {
		s.indexer.ws.DropBuffer(path)
	}
}

// ChangedOnDisk says that the file at path was written, created or deleted. A
// watcher finds that out too, but the next question may come before it does.
func (s *Session) ChangedOnDisk(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.indexer != nil {
		s.indexer.ws.Invalidate(path)
		s.searcher.Invalidate()
	}
}

// forgetSearches drops the keyword hits that were cached before files changed.
func (s *Session) forgetSearches() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.searcher.Invalidate()
}
