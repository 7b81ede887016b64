package langtest

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index/lang"
	"sextant/index/lang/internal/facts"
)

// checkRandomEdits breaks a file more and more, as typing does.
func checkRandomEdits(t *testing.T, f txtar.File) {
	random, text := rand.New(rand.NewPCG(1, uint64(len(f.Data)))), f.Data
	for range 15 {
		checkFacts(t, f.Name, text)
		if failure := lang.Detect(f.Name).Signatures(text).Failure; failure != "" {
			t.Fatalf("%s: %s in\n%.2000s", f.Name, failure, text)
		}
		// The offset may lie a little outside the text.
		lang.Detect(f.Name).Probe(text, random.IntN(len(text)+9)-4)
		text = mutate(random, text, f.Data)
	}
}

// mutate replaces a short run of text by a short run of source.
func mutate(random *rand.Rand, text, source []byte) []byte {
	run := func(b []byte) (start, end int) {
		start = random.IntN(len(b) + 1)
		return start, min(start+random.IntN(12), len(b))
	}
	start, end := run(text)
	from, to := run(source)
	return slices.Concat(text[:start], source[from:to], text[end:])
}

// checkFacts checks what the index and the graph rely on, for any text.
func checkFacts(t *testing.T, name string, text []byte) {
	t.Helper()
	original := bytes.Clone(text)
	got := lang.Detect(name).Extract(text)
	fail := func(format string, args ...any) {
		t.Helper()
		t.Fatalf("%s: %s in\n%.2000s", name, fmt.Sprintf(format, args...), original)
	}
	if got.Incomplete != "" || !bytes.Equal(text, original) {
		fail("incomplete (%s), or the text was changed", got.Incomplete)
	}
	defs := got.AllDefs()
	for i, d := range defs {
		if d.Name == "" || d.Start > d.NameStart || d.NameStart > d.End || d.End > len(text) || d.Line != 1+bytes.Count(text[:d.NameStart], []byte("\n")) {
			fail("bad range in %+v", d)
		}
		if d.Parent >= i || i > 0 && i != len(got.Defs) && d.Start < defs[i-1].Start || d.Kind.IsField() != (i >= len(got.Defs)) {
			fail("%+v is out of order", d)
		}
	}
	header, body := lang.DecodeHeader(got.Links), lang.DecodeBody(got.Links)
	if got.Links != nil && !bytes.Equal(facts.EncodeLinks(header, body, lang.DecodeMentions(got.Links, body)), got.Links) {
		fail("the Links do not survive decoding")
	}
	if len(body.FieldSignatures) != len(got.Fields) {
		fail("%d signatures for %d fields", len(body.FieldSignatures), len(got.Fields))
	}
	if !slices.IsSorted(header.Private) || !slices.IsSorted(header.Hidden) || !reflect.DeepEqual(got, lang.Detect(name).Extract(text)) {
		fail("unsorted or changing facts")
	}
}
