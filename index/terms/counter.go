package terms

import (
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// A Counter counts the terms of one text after another. It remembers the words
// it has met, since splitting and stemming cost far more than a lookup. It is
// not safe for concurrent use. The zero value is ready.
type Counter struct {
	// These fields are remembered from one text to the next. They are too large for the
	// processor's cache, so a word's terms are stored side by side, to cost one miss.
	expansions []expansion     // the terms of each word
	words      hashTable[span] // from the hash of a word to its run of expansions
	stems      hashTable[Term] // from the hash of a word's part to its term
	flushes    uint32

	// What has been counted since the last Flush.
	tallies []tally          // one for each term
	indexes hashTable[int32] // from a term to its index in tallies
	uses    []use
	phrases []Phrase

	// Scratch space, kept so that counting allocates nothing.
	scanned     []hashedWord
	touched     uint32 // keeps the compiler from dropping the reads of scan
	id          identifier
	terms       []Term
	termUses    []Use
	termOrder   hashSorter[tally]
	phraseOrder hashSorter[Phrase]
}

// A span is a run of Counter.expansions.
type span struct{ start, end int32 }

// An expansion is one term of a word.
type expansion struct {
	term Term
	// tally caches the term's index in Counter.tallies. It is valid only for the text in
	// which it was set, and text numbers that one: it is Counter.flushes at the time, plus 1.
	tally int32
	text  uint32
}

// A tally is the chain of one term's uses in the current text.
type tally struct {
	term        Term
	first, last int32 // indexes into uses; first is noUse until the term is counted
}

// noUse is the index that ends a chain of uses.
const noUse = -1

// A use is a link in the chain of a tally.
type use struct {
	Use
	next int32 // an index into Counter.uses, or noUse
}

// A Use says how often a term occurs in one unit of a text. The caller decides how
// a text is divided into units.
type Use struct{ Unit, Count int32 }

// maxRemembered is how many words or stems a Counter holds before it forgets
// them. It bounds the memory on trees with millions of names, and was chosen by
// eye.
const maxRemembered = 150_000

// Add counts the words of text towards a unit and field, and returns how many
// terms they made. With phrases set, it records those too.
func (c *Counter) Add(text string, field Field, unit int32, phrases bool) (tokens int) {
	var a, b Term // the two words before this one on its line
	end := 0
	for _, w := range c.scan(text) {
		start, expansions := w.start, c.lookup(w.hash, text[w.start:w.end])
		tokens += len(expansions)
		for i := range expansions {
			e := &expansions[i]
			if field != Body {
				c.count(c.index(e.term.In(field)), unit)
				continue
			}
			if e.text != c.flushes+1 {
				e.tally, e.text = c.index(e.term), c.flushes+1
			}
			c.count(e.tally, unit)
		}
		if !phrases {
			continue
		}
		if start > end && strings.IndexByte(text[end:start], '\n') >= 0 {
			a, b = 0, 0
		}
		whole := expansions[0].term
		if a != 0 {
			c.phrases = append(c.phrases, PhraseOf(a, b, whole))
		}
		a, b, end = b, whole, w.end
	}
	return tokens
}

// A hashedWord is where a word lies in a text, and its hash.
type hashedWord struct {
	hash       uint64
	start, end int
}

// scan returns the words of text, and brings what is remembered of them into the
// processor's cache. In a loop that does nothing else, the waits for memory overlap.
func (c *Counter) scan(text string) []hashedWord {
	c.scanned = c.scanned[:0]
	for start, word := range Words(text) {
		c.scanned = append(c.scanned, hashedWord{xxh3.HashString(word), start, start + len(word)})
	}
	if len(c.expansions) > 0 {
		for _, w := range c.scanned {
			c.touched += c.expansions[c.words.likely(w.hash).start].text
		}
	}
	return c.scanned
}

// AddTerm counts one term towards unit 0.
func (c *Counter) AddTerm(t Term) { c.count(c.index(t), 0) }

// Flush calls visit for each term counted since the last Flush, in ascending
// order, and returns the distinct phrases, sorted. A unit may occur more than
// once in uses. Neither slice is valid after the next call.
func (c *Counter) Flush(visit func(t Term, uses []Use)) []Phrase {
	for _, t := range c.termOrder.sort(c.tallies, func(t tally) uint64 { return uint64(t.term) }) {
		c.termUses = c.termUses[:0]
		for i := t.first; i != noUse; i = c.uses[i].next {
			c.termUses = append(c.termUses, c.uses[i].Use)
		}
		visit(t.term, c.termUses)
	}
	phrases := slices.Compact(c.phraseOrder.sort(c.phrases, func(p Phrase) uint64 { return uint64(p) << (64 - phraseBits) }))
	c.tallies, c.uses, c.phrases = c.tallies[:0], c.uses[:0], c.phrases[:0]
	c.indexes.shrink()
	if c.flushes++; c.words.len > maxRemembered || c.flushes == math.MaxUint32 {
		c.words.clear()
		c.expansions, c.flushes = c.expansions[:0], 0
	}
	return phrases
}

// count adds one use in unit to tally i.
func (c *Counter) count(i, unit int32) {
	t := &c.tallies[i]
	next := int32(len(c.uses))
	switch {
	case t.first == noUse:
		t.first = next
	case c.uses[t.last].Unit == unit:
		c.uses[t.last].Count++
		return
	default:
		c.uses[t.last].next = next
	}
	t.last = next
	c.uses = append(c.uses, use{Use{unit, 1}, noUse})
}

// lookup returns a word's terms, with the whole word's first.
func (c *Counter) lookup(hash uint64, word string) []expansion {
	s, known := c.words.at(hash)
	if !known {
		c.id.split(word)
		c.terms = c.id.appendTerms(c.terms[:0], c.stem)
		s.start = int32(len(c.expansions))
		for _, t := range c.terms {
			c.expansions = append(c.expansions, expansion{term: t})
		}
		s.end = int32(len(c.expansions))
	}
	return c.expansions[s.start:s.end]
}

// stem calls stemmed, and remembers its results.
func (c *Counter) stem(part []byte) Term {
	if !mayInflect(part) {
		return stemmed(part)
	}
	if c.stems.len > maxRemembered {
		c.stems.clear()
	}
	t, known := c.stems.at(xxh3.Hash(part))
	if !known {
		*t = stemmed(part)
	}
	return *t
}

// index returns the index of a term's tally, which it adds if the term is new.
func (c *Counter) index(t Term) int32 {
	i, known := c.indexes.at(uint64(t))
	if !known {
		*i = int32(len(c.tallies))
		c.tallies = append(c.tallies, tally{term: t, first: noUse})
	}
	return *i
}
