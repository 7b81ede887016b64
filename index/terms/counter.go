package terms

import (
	"cmp"
	"slices"
	"strings"
)

// A Counter counts the terms of one text after another. It remembers the words
// it has met, since splitting and stemming cost far more than a lookup. It is
// not safe for concurrent use. The zero value is ready.
type Counter struct {
	words   map[string][]int32 // a word's terms, as indexes into tallies
	stems   map[string]Term
	indexes map[Term]int32
	tallies []tally

	seen    []int32 // the tallies of the current text
	uses    []use
	phrases []Phrase
}

// A tally is the chain of one term's uses in the current text.
type tally struct {
	term        Term
	first, last int32 // indexes into uses; first is -1 until the term is seen
}

type use struct {
	Use
	next int32
}

// A Use says how often a term occurs in one unit of a text. What a unit is, is
// up to the caller.
type Use struct{ Unit, Count int32 }

// maxRemembered bounds a Counter's memory on trees with millions of names.
const maxRemembered = 150_000

// Add counts the words of text towards a unit and field, and returns how many
// terms they made. With phrases set, it records those too.
func (c *Counter) Add(text string, field Field, unit int32, phrases bool) (tokens int) {
	var a, b Term // the two words before this one on its line
	end := 0
	for start, word := range Words(text) {
		indexes := c.lookup(word)
		tokens += len(indexes)
		for _, i := range indexes {
			if field != Body {
				i = c.index(c.tallies[i].term.In(field))
			}
			c.count(i, unit)
		}
		if !phrases {
			continue
		}
		if start > end && strings.IndexByte(text[end:start], '\n') >= 0 {
			a, b = 0, 0
		}
		whole := c.tallies[indexes[0]].term
		if a != 0 {
			c.phrases = append(c.phrases, PhraseOf(a, b, whole))
		}
		a, b, end = b, whole, start+len(word)
	}
	return tokens
}

// AddTerm counts one term towards unit 0.
func (c *Counter) AddTerm(t Term) { c.count(c.index(t), 0) }

// Flush calls visit for each term counted since the last Flush, in ascending
// order, and returns the distinct phrases, sorted. A unit may occur more than
// once in uses. Neither slice is valid after the next call.
func (c *Counter) Flush(visit func(t Term, uses []Use)) []Phrase {
	found := make([]tally, len(c.seen))
	for n, i := range c.seen {
		found[n] = c.tallies[i]
		c.tallies[i].first = -1
	}
	slices.SortFunc(found, func(a, b tally) int { return cmp.Compare(a.term, b.term) })
	var uses []Use
	for _, t := range found {
		uses = uses[:0]
		for i := t.first; i >= 0; i = c.uses[i].next {
			uses = append(uses, c.uses[i].Use)
		}
		visit(t.term, uses)
	}
	slices.Sort(c.phrases)
	phrases := slices.Compact(c.phrases)
	c.seen, c.uses, c.phrases = c.seen[:0], c.uses[:0], c.phrases[:0]
	if len(c.tallies) > maxRemembered {
		clear(c.words)
		clear(c.indexes)
		c.tallies = c.tallies[:0]
	}
	return phrases
}

func (c *Counter) count(i, unit int32) {
	t := &c.tallies[i]
	next := int32(len(c.uses))
	switch {
	case t.first < 0:
		t.first = next
		c.seen = append(c.seen, i)
	case c.uses[t.last].Unit == unit:
		c.uses[t.last].Count++
		return
	default:
		c.uses[t.last].next = next
	}
	t.last = next
	c.uses = append(c.uses, use{Use{unit, 1}, -1})
}

func (c *Counter) lookup(word string) []int32 {
	if indexes, ok := c.words[word]; ok {
		return indexes
	}
	if c.words == nil {
		c.words = map[string][]int32{}
	}
	word = strings.Clone(word) // or the map would keep the whole text alive
	all := expand(word, c.stem)
	indexes := make([]int32, len(all))
	for n, t := range all {
		indexes[n] = c.index(t)
	}
	c.words[word] = indexes
	return indexes
}

func (c *Counter) stem(part string) Term {
	t, ok := c.stems[part]
	if !ok {
		if c.stems == nil || len(c.stems) > maxRemembered {
			c.stems = map[string]Term{}
		}
		t = stemmed(part)
		c.stems[part] = t
	}
	return t
}

func (c *Counter) index(t Term) int32 {
	i, ok := c.indexes[t]
	if !ok {
		if c.indexes == nil {
			c.indexes = map[Term]int32{}
		}
		i = int32(len(c.tallies))
		c.indexes[t] = i
		c.tallies = append(c.tallies, tally{term: t, first: -1})
	}
	return i
}
