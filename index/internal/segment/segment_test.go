package segment

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sextant/index/files"
	"sextant/index/internal/coding"
	"sextant/index/internal/store"
	"sextant/index/lang"
	"sextant/index/terms"
)

const cart = `import tax

class Cart:
    def total(self):
        return tax.rate(self) + tax.floor
    Größe = tax

def emptyCart(): pass
`

func newDoc(path, text string, embedder Embedder) Doc {
	doc := Doc{File: File{Path: path, Stamp: 1, ModTime: -2, Hash: 3, Blobs: [2]uint64{4, 5}, Role: files.Test, Traits: files.Traits{Generated: true}}}
	doc.Measures, doc.Content = Extract([]byte(text), lang.Detect(path), embedder)
	return doc
}

func open(t *testing.T, image store.Image) *Segment {
	t.Helper()
	s, err := Open(store.InMemory(image))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func same[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// A segment gives back what the parser and the tokeniser said of a text.
func FuzzRoundTrip(f *testing.F) {
	f.Add("py", cart, "cart")
	f.Add("py", "", "")
	f.Add("go", "package a\n\n// T is.\ntype T struct{}\n\nfunc (T) Run() {}\nfunc (T) run() {}\n", "un")
	f.Add("rs", "#[cfg(test)]\nmod tests { fn İ() {} }\nfn broken( {", "i")
	f.Add("md", "# Title\n\nSome words here.\n\n## Part\n", "title")
	f.Add("c", strings.Repeat("#define A_NAME 1\nint other;\n", 40), "a_na")
	var many strings.Builder // more names than one word of a trigram's row covers
	for i := range 65 * groupSize {
		fmt.Fprintf(&many, "#define BIT_%d 1\n", i)
	}
	f.Add("h", many.String(), "_99")
	f.Fuzz(func(t *testing.T, extension, text, part string) {
		path := "m." + extension
		text, part = strings.ToValidUTF8(text, ""), strings.ToLower(part)
		docs := []Doc{{File: File{Path: "z.png", Skip: files.Binary}}, newDoc(path, text, nil), newDoc("a.py", cart, nil)}
		image := Build(docs)
		s := open(t, image)
		file, _ := s.Find(path)
		facts := lang.Detect(path).Extract([]byte(text))
		same(t, "files", []File{docs[0].File, docs[1].File, docs[2].File}, s.Files)
		same(t, "definitions", facts.Defs, s.Defs(file))
		same(t, "links", facts.Links, s.Links(file))
		checkTerms(t, s, file)
		checkNames(t, s, part)

		// Compaction copies contents from one segment to another.
		for i := range docs {
			docs[i].Content = s.Content(i)
		}
		if !maps.EqualFunc(image, Build(docs), bytes.Equal) {
			t.Error("a copy of the segment differs")
		}
	})
}

// checkTerms compares the three ways to a term's count in a file.
func checkTerms(t *testing.T, s *Segment, file int) {
	want := maps.Collect(s.Terms(file))
	list := slices.Collect(maps.Keys(want))
	posted, used, units := map[terms.Term]int{}, map[terms.Term]int{}, s.Units(file, nil)
	for _, term := range list {
		posted[term] = maps.Collect(s.Docs(term))[file]
	}
	s.Uses(file, s.Probe(list), func(term, unit, count int) {
		if used[list[term]] += count; unit >= len(units) {
			t.Errorf("unit %d of %d", unit, len(units))
		}
	})
	same(t, "postings", want, posted)
	same(t, "uses", want, used)
	var tokens int32
	for _, unit := range units {
		tokens += unit.Tokens
	}
	same(t, "tokens", s.Files[file].Tokens, tokens)
}

func checkNames(t *testing.T, s *Segment, part string) {
	want, got := map[Hit]string{}, map[Hit]string{}
	for file := range s.Files {
		for i, def := range s.Defs(file) {
			name, hit := strings.ToLower(def.Name), Hit{file, i, def.Kind, def.Test, Capitals(def.Name)}
			isNode := def.Kind != lang.Section
			same(t, "found by its name "+name, isNode, slices.Contains(slices.Collect(s.Names.Defining(name)), hit))
			dotted := strings.ToLower(def.Qualified())
			same(t, "found as "+dotted, isNode && strings.Contains(dotted, "."), slices.Contains(slices.Collect(s.Dotted.Defining(dotted)), hit))
			if isNode && strings.Contains(name, part) {
				want[hit] = name
			}
		}
	}
	for name, hit := range s.Names.Containing(part) {
		got[hit] = name
	}
	same(t, "names containing "+part, want, got)
}

func FuzzIntAt(f *testing.F) {
	for _, n := range []int{0, 127, 128, 1<<14 - 1, 1 << 14, -1} {
		f.Add(n, 0)
		f.Add(n, 300)
	}
	f.Fuzz(func(t *testing.T, a, b int) {
		var e coding.Encoder
		e.Int(a)
		e.Int(b)
		first, next := intAt(coding.Decoder(e), 0)
		second, end := intAt(coding.Decoder(e), next)
		same(t, "the numbers and their end", []int{a, b, len(e)}, []int{first, second, end})
	})
}

func TestAUnitLeavesOutItsMembers(t *testing.T) {
	s := open(t, Build([]Doc{newDoc("a.py", cart, nil)}))
	got := map[int]int{}
	s.Uses(0, s.Probe([]terms.Term{terms.Whole("absent"), terms.Whole("tax")}), func(term, unit, count int) { got[unit] += term * count })
	same(t, "uses by unit", map[int]int{0: 1, 1: 1, 2: 2}, got)
}

func TestPhrases(t *testing.T) {
	for _, lines := range []int{0, 1, 2, 1000} {
		var text strings.Builder
		for i := range lines {
			fmt.Fprintf(&text, "one two word%d\n", i)
		}
		set := open(t, Build([]Doc{newDoc("a.txt", text.String(), nil)})).Phrases(0)
		for i := range lines + 20 {
			phrase := terms.PhraseOf(terms.Whole("one"), terms.Whole("two"), terms.Whole(fmt.Sprint("word", i)))
			same(t, fmt.Sprintf("phrase %d of %d", i, lines), i < lines, set.Has(phrase))
		}
	}
}

// byKeyword embeds a text by the keyword that it starts with.
type byKeyword map[string][]float32

func (e byKeyword) Embed(text string) []float32 { return e[strings.Fields(text)[0]] }

func TestVectorsKeepTheirCosines(t *testing.T) {
	s := open(t, Build([]Doc{newDoc("a.py", cart, byKeyword{"class": {0.6, -0.8}, "def": {1, 0}}), newDoc("b.py", cart, nil)}))
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.01 }
	if got, want := s.Similar(0, []float32{0.8, -0.6}), []float32{0, 0.96, 0.8, 0.8}; !slices.EqualFunc(got, want, near) {
		t.Errorf("got %v, want %v", got, want)
	}
	same(t, "without a model", nil, s.Similar(1, []float32{1, 0}))
}
