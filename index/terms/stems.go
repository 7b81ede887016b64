package terms

import (
	"sync/atomic"

	"github.com/zeebo/xxh3"
)

// recentStems remembers the terms of recent words, since a question stems the same few
// thousand names and paths over and over. Each word has one slot, which it takes from any other.
var recentStems [1 << 13]struct {
	// check is the word's hash XOR its term. So a slot that two goroutines have written
	// at once fits no word, and needs no lock.
	check, term atomic.Uint64
}

// stemmed returns the term of a word in lower case.
func stemmed(word []byte) Term {
	hash := xxh3.Hash(word)
	if !mayInflect(word) {
		return Term(hash)
	}
	slot := &recentStems[hash%uint64(len(recentStems))]
	term := slot.term.Load()
	if slot.check.Load()^term != hash {
		term = uint64(Exact(Stem(string(word))))
		slot.term.Store(term)
		slot.check.Store(hash ^ term)
	}
	return Term(term)
}
