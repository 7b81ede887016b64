package segment

import (
	"math"
	"slices"
	"sync"

	"sextant/index/internal/coding"
	"sextant/index/lang"
	"sextant/index/terms"
)

// An Embedder maps text to a vector of unit length, or to nil.
type Embedder interface{ Embed(text string) []float32 }

// An Extractor is [Extract] for many files in a row, which is faster because it
// remembers the words that it has split and stemmed. It is not safe for concurrent
// use. The zero value is ready.
type Extractor struct {
	counter terms.Counter

	// Scratch space. What is kept of it is copied, at its exact size.
	spans          []span
	terms          []terms.Term
	usage, scratch coding.Encoder
}

var extractors = sync.Pool{New: func() any { return new(Extractor) }}

// Extract parses text and encodes its facts. The embedder may be nil.
func Extract(text []byte, language *lang.Language, embedder Embedder) (Measures, Content) {
	x := extractors.Get().(*Extractor)
	defer extractors.Put(x)
	return x.Extract(text, language, embedder)
}

// Extract parses text and encodes its facts. Nothing in the result belongs to x.
func (x *Extractor) Extract(text []byte, language *lang.Language, embedder Embedder) (Measures, Content) {
	facts := language.Extract(text)
	isWritten := !language.IsData() // data has no phrases or vectors
	m := Measures{Size: int32(len(text)), Incomplete: facts.Incomplete}
	counter := &x.counter

	source := string(text)
	tokens := make([]int, len(facts.Defs)+1)
	x.spans = appendSpans(x.spans[:0], facts.Defs, len(source))
	for _, s := range x.spans {
		n := counter.Add(source[s.start:s.end], terms.Body, int32(s.unit), isWritten)
		tokens[s.unit] += n
		m.Tokens += int32(n)
	}
	var units coding.Encoder
	units.Int(tokens[0])
	units.Int(0)
	for i, def := range facts.Defs {
		m.NameTokens += int32(counter.Add(def.Name, terms.Name, int32(i+1), false))
		units.Int(tokens[i+1])
		units.Int(packKind(def))
	}
	for _, key := range facts.Keys {
		counter.AddTerm(KeyTerm(key))
	}

	x.terms, x.usage = x.terms[:0], x.usage[:0]
	phrases := counter.Flush(func(t terms.Term, uses []terms.Use) {
		x.terms = append(x.terms, t)
		encodeUses(&x.usage, &x.scratch, uses)
	})
	c := Content{terms: slices.Clone(x.terms)}
	packed := make([]byte, 0, 3*len(phrases))
	for _, p := range phrases {
		packed = append(packed, byte(p>>16), byte(p>>8), byte(p))
	}
	c.parts = [numParts][]byte{
		partDefs: encodeDefs(facts.Defs, 0), partFields: encodeDefs(facts.Fields, len(facts.Defs)), partLinks: facts.Links,
		partUsage: slices.Clone(x.usage), partUnits: units, partPhrases: packed, partLayers: facts.Layers,
	}
	if embedder != nil && isWritten {
		c.parts[partVectors] = embedUnits(source, facts.Defs, embedder)
	}
	return m, c
}

// A span is a run of bytes that belongs to one unit.
type span struct{ start, end, unit int }

// appendSpans cuts a text into runs, each of the innermost definition that holds it.
func appendSpans(all []span, defs []lang.Def, size int) []span {
	open := []span{{end: size}}
	at := 0
	advance := func(to int) {
		for at < to {
			top := open[len(open)-1]
			if end := min(top.end, to); end > at {
				all = append(all, span{at, end, top.unit})
				at = end
			}
			if top.end <= at && len(open) > 1 {
				open = open[:len(open)-1]
			}
		}
	}
	for i, def := range defs {
		advance(min(def.Start, size))
		open = append(open, span{end: def.End, unit: i + 1})
	}
	advance(size)
	return all
}

// maxEmbedded is how many bytes of a unit are embedded. A static model averages
// its tokens, so more text only blurs the name and the doc comment. The number
// was chosen by eye.
const maxEmbedded = 1500

// embedUnits encodes a vector for the start of the file, and one for each
// definition that is not a variable or a constant.
func embedUnits(source string, defs []lang.Def, embedder Embedder) []byte {
	var vectors coding.Encoder
	add := func(unit, start, end int) {
		if v := embedder.Embed(source[start:min(end, start+maxEmbedded)]); v != nil {
			vectors.Int(unit)
			vectors.Bytes(quantise(v))
		}
	}
	add(0, 0, len(source))
	for i, def := range defs {
		if def.Kind != lang.Variable && def.Kind != lang.Constant {
			add(i+1, def.Start, def.End)
		}
	}
	return vectors
}

// quantise scales v so that its largest element fills a signed byte. The scale
// is not kept, since a cosine does not depend on it.
func quantise(v []float32) []byte {
	largest := math.SmallestNonzeroFloat64
	for _, x := range v {
		largest = max(largest, math.Abs(float64(x)))
	}
	q := make([]byte, len(v))
	for i, x := range v {
		q[i] = byte(int8(math.Round(float64(x) / largest * 127)))
	}
	return q
}

// Similar returns the cosine of a unit-length vector with each unit of a file,
// and 0 for the units that have no embedding.
func (s *Segment) Similar(file int, vector []float32) []float32 {
	var cosines []float32
	for d := coding.Decoder(s.part(file, partVectors)); len(d) > 0; {
		if cosines == nil {
			cosines = make([]float32, len(s.Units(file, nil)))
		}
		unit, q := d.Int(), d.Bytes()
		var dot float32
		var squares int32
		for i, x := range vector[:len(q)] {
			n := int32(int8(q[i]))
			dot += x * float32(n)
			squares += n * n
		}
		cosines[unit] = dot / float32(math.Sqrt(float64(max(squares, 1))))
	}
	return cosines
}
