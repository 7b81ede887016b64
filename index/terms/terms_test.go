package terms

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

func TestSplit(t *testing.T) {
	for word, want := range map[string]string{
		"HTTPServer2_url": "http server 2 url",
		"parseURLs":       "parse urls",
		"IOUtils":         "io utils",
		"isAsync":         "is async",
		"__init__":        "init",
		"ÜberGröße":       "über größe",
		"cafe\u0301":      "café",
	} {
		if got := strings.Join(Split(word), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"a JWT, io.Copy(x) 404 0xdeadbeef 7 2fa": "JWT io Copy 404 2fa",
		"修复登录bug 猫":                              "修复 复登 登录 bug 猫",
		"😀 naïve \xff end":                       "naïve end",
	} {
		var got []string
		for start, word := range Words(text) {
			if got = append(got, word); !strings.HasPrefix(text[start:], word) {
				t.Errorf("%q is not at %d of %q", word, start, text)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Words(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSpellingsMeet(t *testing.T) {
	for _, pair := range [][2]string{{"validateToken", "VALIDATE_TOKENS"}, {"QuerySet", "querysets"}, {"OAuth2", "oauth"}, {"retryCount", "retries"}} {
		if !slices.Contains(Expand(pair[0]), Whole(pair[1])) {
			t.Errorf("%s does not match %s", pair[0], pair[1])
		}
	}
}

// The Counter takes shortcuts that must not change what it counts.
func FuzzCounter(f *testing.F) {
	f.Add("parseURL(url) + 登录 __ parse\nÅ_b ǅx")
	var counter Counter
	f.Fuzz(func(t *testing.T, text string) {
		want := Of(text)
		slices.Sort(want)
		var got []Term
		tokens := counter.Add(text, Body, 0, true)
		counter.Flush(func(term Term, uses []Use) { got = append(got, slices.Repeat([]Term{term}, int(uses[0].Count))...) })
		if !slices.Equal(got, want) || tokens != len(want) {
			t.Errorf("counted %v, want %v", got, want)
		}
	})
}

func TestStemSkipsOnlyWhatTheStemmerLeaves(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	starts := "ski dy earl relatio generaliza operat digitiz nationali hopef adjustme electr contro analo happ"
	for start := range strings.FieldsSeq(starts) {
		for _, a := range letters {
			for _, b := range letters + "2" {
				word := start + string(a) + string(b)
				env := snowballstem.NewEnv(word)
				if english.Stem(env); Stem(word) != env.Current() {
					t.Errorf("Stem(%q) = %q, want %q", word, Stem(word), env.Current())
				}
			}
		}
	}
}

func TestCounterForgetsSafely(t *testing.T) {
	var counter Counter
	for round := range 3 {
		var text strings.Builder
		for i := range maxRemembered * 2 / 3 {
			fmt.Fprintf(&text, "parse_x%dx%d ", round, i)
		}
		counter.Add(text.String(), Body, 0, true)
		var got []Term
		phrases := counter.Flush(func(term Term, _ []Use) { got = append(got, term) })
		if want := slices.Compact(slices.Sorted(slices.Values(Of(text.String())))); !slices.Equal(got, want) || !slices.IsSorted(phrases) {
			t.Fatalf("round %d: counted %d terms, want %d in order", round, len(got), len(want))
		}
	}
}
