package segment

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"sextant/index/internal/coding"
	"sextant/index/lang"
	"sextant/index/terms"
)

// The parts of a file's content. A unit is a definition's own text, without its
// members: unit i+1 belongs to definition i, and unit 0 is the rest of the file.
const (
	partDefs     = iota // see encodeDefs
	partFields          // the same, for lang.Facts.Fields
	partLinks           // lang.Facts.Links
	partLayers          // lang.Facts.Layers
	partOrdinals        // the file's terms, as steps through the segment's dictionary
	partUsage           // for each of those terms, the units that have it; see encodeUses
	partUnits           // for each unit, its number of tokens and its kind
	partPhrases         // three bytes each, sorted
	partVectors         // a unit and its quantised embedding, repeated
	numParts
)

// Content is a file's encoded facts, apart from any segment.
type Content struct {
	terms []terms.Term // ascending
	parts [numParts][]byte
}

func (s *Segment) part(file, part int) []byte { return s.parts.At(file*numParts + part) }

// Content returns a copy of a file's content, to put into another segment.
func (s *Segment) Content(file int) Content {
	var c Content
	for part := range numParts {
		if part != partOrdinals {
			c.parts[part] = bytes.Clone(s.part(file, part))
		}
	}
	for t := range s.Terms(file) {
		c.terms = append(c.terms, t)
	}
	return c
}

// Terms yields a file's terms, of all fields but its path, with their counts.
func (s *Segment) Terms(file int) iter.Seq2[terms.Term, int] {
	return func(yield func(terms.Term, int) bool) {
		steps, usage := coding.Decoder(s.part(file, partOrdinals)), coding.Decoder(s.part(file, partUsage))
		for ordinal := 0; len(steps) > 0; {
			ordinal += steps.Int()
			if !yield(s.Term(ordinal), totalUses(&usage)) {
				return
			}
		}
	}
}

// encodeUses appends to usage where one term occurs. A term that occurs once, as
// most do, takes one even number: its unit, shifted left by one bit. For any
// other term the number is odd, and the rest of it is the length in bytes of a
// list, so that readers can skip the list. The list has units and counts, in the
// form that package postings gives to documents and counts.
func encodeUses(usage, scratch *coding.Encoder, uses []terms.Use) {
	if len(uses) == 1 && uses[0].Count == 1 {
		usage.Int(int(uses[0].Unit) << 1)
		return
	}
	// A unit can come up twice, since its text resumes after each of its members.
	slices.SortFunc(uses, func(a, b terms.Use) int { return cmp.Compare(a.Unit, b.Unit) })
	*scratch = (*scratch)[:0]
	for prev := int32(0); len(uses) > 0; {
		unit, count := uses[0].Unit, int32(0)
		for ; len(uses) > 0 && uses[0].Unit == unit; uses = uses[1:] {
			count += uses[0].Count
		}
		if step := int(unit-prev) << 1; count == 1 {
			scratch.Int(step)
		} else {
			scratch.Int(step | 1)
			scratch.Int(int(count))
		}
		prev = unit
	}
	usage.Int(len(*scratch)<<1 | 1)
	*usage = append(*usage, *scratch...)
}

func decodeUses(usage *coding.Decoder, visit func(unit, count int)) {
	head := usage.Int()
	if head&1 == 0 {
		visit(head>>1, 1)
		return
	}
	unit := 0
	for d := coding.Decoder(usage.Take(head >> 1)); len(d) > 0; {
		step, count := d.Int(), 1
		if step&1 != 0 {
			count = d.Int()
		}
		unit += step >> 1
		visit(unit, count)
	}
}

func totalUses(usage *coding.Decoder) (total int) {
	decodeUses(usage, func(_, count int) { total += count })
	return total
}

// A Probe is a list of terms, looked up in one segment's dictionary.
type Probe []probed

// probed is one term of a Probe.
type probed struct {
	ordinal int // in the dictionary
	index   int // in the caller's list
}

// Probe prepares list for Uses.
func (s *Segment) Probe(list []terms.Term) Probe {
	probe := Probe{}
	for i, t := range list {
		if ordinal, ok := s.Ordinal(t); ok {
			probe = append(probe, probed{ordinal, i})
		}
	}
	slices.SortFunc(probe, func(a, b probed) int { return cmp.Compare(a.ordinal, b.ordinal) })
	return probe
}

// Uses calls visit for each unit of a file that has one of the probe's terms,
// giving the term's index in the probed list. Terms come in ascending order.
func (s *Segment) Uses(file int, probe Probe, visit func(term, unit, count int)) {
	steps, usage := coding.Decoder(s.part(file, partOrdinals)), coding.Decoder(s.part(file, partUsage))
	ordinal, nextStep, nextUses := 0, 0, 0
	for nextStep < len(steps) && len(probe) > 0 {
		var step, head int
		step, nextStep = intAt(steps, nextStep)
		for ordinal += step; len(probe) > 0 && probe[0].ordinal <= ordinal; probe = probe[1:] {
			if probe[0].ordinal == ordinal {
				uses := usage[nextUses:]
				decodeUses(&uses, func(unit, count int) { visit(probe[0].index, unit, count) })
			}
		}
		head, nextUses = intAt(usage, nextUses)
		nextUses += head >> 1 & -(head & 1) // skips a list, if there is one, without a branch
	}
}

// intAt reads the number at offset i of d, and returns the offset after it.
//
// A file's steps take one byte or two, too well mixed for the processor to predict
// a branch between them, so this takes none. With binary.Uvarint in its place, Uses
// took half as long again over the files of Django.
func intAt(d coding.Decoder, i int) (n, next int) {
	if i+1 < len(d) {
		if low, high := int(d[i]), int(d[i+1]); low&high < 0x80 {
			hasHigh := low >> 7
			return low&0x7f | high<<7&-hasHigh, i + 1 + hasHigh
		}
	}
	rest := d[min(i, len(d)):]
	n = rest.Int()
	return n, len(d) - len(rest)
}

// A Unit is what scoring needs to know of a definition.
type Unit struct {
	Tokens int32
	Kind   lang.Kind // not set for unit 0
	Test   bool
}

// Units appends a file's units to list.
func (s *Segment) Units(file int, list []Unit) []Unit {
	for d := coding.Decoder(s.part(file, partUnits)); len(d) > 0; {
		u := Unit{Tokens: int32(d.Int())}
		u.Kind, u.Test = unpackKind(d.Int())
		list = append(list, u)
	}
	return list
}

// Phrases is the set of a file's phrases.
type Phrases []byte

// Phrases returns the phrases of a file.
func (s *Segment) Phrases(file int) Phrases { return s.part(file, partPhrases) }

// Has reports whether the file has p, but for a rare collision of hashes.
func (set Phrases) Has(p terms.Phrase) bool {
	n := len(set) / 3
	if n == 0 {
		return false
	}
	at := func(i int) terms.Phrase {
		return terms.Phrase(set[3*i])<<16 | terms.Phrase(set[3*i+1])<<8 | terms.Phrase(set[3*i+2])
	}
	// Hashes are spread evenly over 24 bits, so the gap to p says how far to jump.
	// After a guess and two such corrections, the rest is a short walk.
	i := int(uint64(p) * uint64(n) >> 24)
	for range 2 {
		i = min(max(i+int((int64(p)-int64(at(i)))*int64(n)>>24), 0), n-1)
	}
	for i > 0 && at(i) > p {
		i--
	}
	for i < n-1 && at(i) < p {
		i++
	}
	return at(i) == p
}

// Links returns a file's lang.Facts.Links, without copying them.
func (s *Segment) Links(file int) []byte { return s.part(file, partLinks) }

// Layers returns a file's lang.Facts.Layers, without copying them.
func (s *Segment) Layers(file int) []byte { return s.part(file, partLayers) }
