package session

import "testing"

func TestMemoryIsNotReleasedDuringAQuestion(t *testing.T) {
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
	s, err := Open(t.TempDir(), Options{Resident: true})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	q, err := s.opened[0].hold(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	<-q.indexer.scanned

	// Any process holds enough more than this for a release to be due.
	const little = -worthReleasing
	heldAfterRelease.Store(little)
	if q.indexer.releaseMemory(); heldAfterRelease.Load() != little {
		t.Error("what a running question holds was taken for the idle process's")
	}
	q.end()
	if q.indexer.releaseMemory(); heldAfterRelease.Load() == little {
		t.Error("no memory was released after the question")
	}
}
