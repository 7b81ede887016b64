package secret

import (
	"slices"
	"strings"
	"sync"

	"sextant/index/lang"
)

// reach is how many bytes around a clue are read before there is reason to read on.
// It keeps the cost of a text linear, however many clues a line has.
const reach = 512

// A search is the work on one text.
type search struct {
	path, text string
	language   *lang.Language
	format     format
	found      []Span

	// texts are the literals and comments of code. They are looked for only once a
	// value is in doubt, since parsing costs far more than all the rest.
	texts           [][2]int
	parsed, hasTree bool

	// readTo is, for each follower, the offset before which it has nothing more to find.
	readTo []int
	// blocksReadTo is the same for the values nested under names.
	blocksReadTo int
}

func newSearch(path, text string) *search {
	s := &search{path: path, text: text, readTo: make([]int, len(clueTable().followers))}
	s.language, s.format = formatOf(path, text)
	return s
}

// A follower looks for one kind of secret where its clues are.
type follower struct {
	// clues are separated by commas. They are in lower case, and match in any.
	clues string
	// follow adds what it finds, and returns the offset before which clues can be passed over.
	follow func(s *search, clue Span) int
}

type clue struct {
	text     string
	follower int
}

// clues finds all clues in one pass, by the three bytes that each starts with.
type clues struct {
	followers []follower
	bucketOf  [1 << 15]uint16 // an index into buckets, where the first is empty
	buckets   [][]clue
}

// clueTable is set in init, since a follower may start another search.
var clueTable func() *clues

func init() {
	clueTable = sync.OnceValue(func() *clues {
		c := &clues{buckets: [][]clue{nil}}
		c.followers = slices.Concat(tokenFollowers(), placeFollowers(), []follower{
			{nameClues + "," + callClues, (*search).followName},
			{"private key,private-lines,static key", (*search).followPrivateKey},
			{"kind", (*search).followKubernetesSecret},
			{"insert into", (*search).followInsert},
			{"```,~~~", (*search).followFence},
		})
		for i, f := range c.followers {
			for text := range strings.SplitSeq(f.clues, ",") {
				c.add(clue{text, i})
			}
		}
		return c
	})
}

// roll shifts a byte into a hash of the last three. Five bits of a letter ignore its case.
func roll(hash uint, b byte) uint { return (hash<<5 | uint(b&31)) & (1<<15 - 1) }

func (c *clues) add(k clue) {
	for third := range byte(32) {
		if len(k.text) > 2 && k.text[2]&31 != third {
			continue
		}
		bucket := &c.bucketOf[roll(roll(roll(0, k.text[0]), k.text[1]), third)]
		if *bucket == 0 {
			*bucket = uint16(len(c.buckets))
			c.buckets = append(c.buckets, nil)
		}
		c.buckets[*bucket] = append(c.buckets[*bucket], k)
	}
}

func (s *search) followClues() {
	table, text := clueTable(), s.text
	var hash uint
	for i := range len(text) {
		hash = roll(hash, text[i])
		bucket, at := table.bucketOf[hash], i-2
		if bucket == 0 || at < 0 {
			continue
		}
		for _, k := range table.buckets[bucket] {
			end := at + len(k.text)
			if at >= s.readTo[k.follower] && end <= len(text) && strings.EqualFold(text[at:end], k.text) {
				s.readTo[k.follower] = table.followers[k.follower].follow(s, Span{at, end})
			}
		}
	}
}

// enclosing returns where the literal or comment around an offset ends, and whether
// there is one.
func (s *search) enclosing(at int) (end int, inside bool) {
	if s.format == code && !s.parsed {
		s.parsed = true
		s.texts, s.hasTree = s.language.Texts([]byte(s.text))
	}
	if !s.hasTree {
		return s.quotedOnLine(at)
	}
	i, _ := slices.BinarySearchFunc(s.texts, at, func(r [2]int, at int) int { return r[1] - 1 - at })
	if i < len(s.texts) && s.texts[i][0] <= at {
		return s.texts[i][1], true
	}
	return 0, false
}

// quotedOnLine is enclosing, as far as the quotes on the offset's line can tell.
func (s *search) quotedOnLine(at int) (end int, inside bool) {
	text := s.text[:min(len(s.text), at+reach)]
	for i := at - len(lineBefore(text, at)); i < at; i++ {
		if !isQuote(text[i]) || text[i] == '\'' && isAlnum(byteAt(text, i-1)) { // an apostrophe
			continue
		}
		closing := closingQuote(text, i+1, text[i:i+1], false)
		switch {
		case closing == len(text):
			return len(s.text), true
		case closing >= at:
			return closing + 1, true
		case closing >= 0:
			i = closing
		}
	}
	return 0, false
}

// followFence searches a block of code in a document as a file of its language.
func (s *search) followFence(fence Span) int {
	if !s.language.IsProse() || strings.TrimSpace(lineBefore(s.text, fence.Start)) != "" {
		return fence.End
	}
	start := lineEnd(s.text, fence.End)
	length := strings.Index(s.text[start:], fence.of(s.text))
	if length < 0 {
		return len(s.text)
	}
	info := skip(s.text, fence.End, func(b byte) bool { return isOneOf(b, "`~ {") })
	inner := newSearch("block."+s.text[info:skip(s.text, info, isAlnum)], s.text[start:start+length])
	if inner.format == settings || inner.format == flatSettings || inner.format == script {
		inner.followClues()
		for _, span := range inner.found {
			s.found = append(s.found, Span{start + span.Start, start + span.End})
		}
	}
	return start + length + len("```")
}
