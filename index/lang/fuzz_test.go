package lang_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index/lang"
)

// addSamples starts a fuzz target from the files in the languages' archives that keep accepts.
// The target gets a number, of which the result makes the name of one of those files.
func addSamples(f *testing.F, archives string, keep func(name string) bool) (nameOf func(uint) string) {
	found, err := filepath.Glob(filepath.Join("internal", "*", "testdata", archives))
	if err != nil || found == nil {
		f.Fatal("no samples", err)
	}
	var names []string
	for _, name := range found {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if keep(file.Name) {
				f.Add(uint(len(names)), file.Data)
				names = append(names, file.Name)
			}
		}
	}
	return func(which uint) string { return names[which%uint(len(names))] }
}

func isCode(name string) bool { return lang.Detect(name).IsCode() }

// FuzzKeysInCode covers the rows that find routes and other keys in a syntax tree. Package plain
// has the targets for catalogs and templates.
func FuzzKeysInCode(f *testing.F) {
	nameOf := addSamples(f, "layers-*.txtar", isCode)
	f.Fuzz(func(t *testing.T, which uint, text []byte) {
		name := nameOf(which)
		facts := lang.Detect(name).Extract(text)
		if strings.Contains(facts.Incomplete, "failed") { // as a panic is reported
			t.Fatalf("%s: %s", name, facts.Incomplete)
		}
		layers, err := lang.ReadLayers(name, facts.Layers, func() ([]byte, error) { return text, nil })
		if err != nil {
			t.Fatal(err)
		}
		var spans []lang.KeySpan
		for _, p := range layers.Providers {
			spans = append(spans, p.At, p.Whole)
		}
		for _, u := range layers.Uses {
			spans = append(spans, u.At)
		}
		if i := slices.IndexFunc(spans, func(s lang.KeySpan) bool { return s.Start < 0 || s.Start > s.End || s.End > len(text) }); i >= 0 {
			t.Errorf("%s: a key is at %v, outside the text", name, spans[i])
		}
	})
}

func FuzzSignatures(f *testing.F) {
	nameOf := addSamples(f, "signatures.txtar", isCode)
	f.Fuzz(func(t *testing.T, which uint, text []byte) {
		language := lang.Detect(nameOf(which))
		signatures := language.Signatures(text)
		var calls []*lang.Arguments
		for offset := range text {
			if call := signatures.CallAt(offset); call != nil && len(calls) < 20 {
				calls = append(calls, call)
			}
		}
		for _, def := range language.Extract(text).Defs {
			forms := signatures.Of(def)
			if difference := lang.CompareForms(forms, forms); difference != lang.SameSignature {
				t.Errorf("%s differs from itself in its %s", def.Name, difference)
			}
			for _, call := range calls {
				if fit, reason := call.Fit(forms); fit == lang.CannotFit && reason == "" {
					t.Errorf("a call cannot fit %s, for no reason", def.Name)
				}
			}
		}
	})
}

// FuzzCatalogFaults covers the strict readers, which judge whether an edit has damaged a catalog.
func FuzzCatalogFaults(f *testing.F) {
	nameOf := addSamples(f, "layers-*.txtar", func(name string) bool { return !isCode(name) })
	f.Fuzz(func(t *testing.T, which uint, text []byte) {
		if faults := lang.CatalogFaults(nameOf(which), text); faults < 0 || faults > len(text)+1 {
			t.Errorf("%d faults in %d bytes", faults, len(text))
		}
	})
}

// FuzzMatching gives each kind of key any prefix, any key and any use of it.
func FuzzMatching(f *testing.F) {
	f.Add("/api/{version}", "GET /books/{id}/{*rest}", "GET /api/v1/books/7/cover.png?size=2")
	f.Add("shop.", "cart.total_one", "shop.cart."+string(lang.Hole))
	f.Add("", "mail/welcome.html.erb", "../mail/welcome")
	f.Add("Smtp", "Host:Name", "SMTP__HOST__NAME")
	f.Fuzz(func(t *testing.T, prefix, key, sought string) {
		for _, kind := range lang.KeyKinds() {
			matching, whole := lang.MatchingOf(kind), key
			if matching.Join != nil {
				whole = matching.Join(prefix, whole)
			}
			if matching.Tidy != nil {
				whole = matching.Tidy(whole)
			}
			matching.WordsOf(whole, sought)
			provided := lang.Provided{Kind: kind, Key: whole, Path: "a/b"}
			found, _ := matching.Matcher([]lang.Provided{provided})(lang.Sought{Key: sought, Path: "a/c"})
			if slices.ContainsFunc(found, func(p lang.Provided) bool { return p != provided }) {
				t.Errorf("the %s %q finds %v among %v", kind, sought, found, provided)
			}
		}
	})
}

func FuzzQuote(f *testing.F) {
	f.Add("Hello, Ada: 3 items left", "Hello, %(name)s: {count, plural, one {# item} other {# items}} left")
	f.Add("支付失败 7", "<b>支付失败</b> {{ code }} | %1$@")
	f.Fuzz(func(t *testing.T, quoted, message string) {
		quote := lang.NewQuote(quoted)
		quote.MayFit(message)
		if fit := quote.Fit(&lang.Provider{Text: message}); !(0 <= fit.Share && fit.Share <= 1) {
			t.Errorf("%q fits %q by %v", quoted, message, fit.Share)
		}
	})
}
