package lsp_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"go.lsp.dev/protocol"

	"sextant/lsp/lsptest"
)

const stores = `
-- store.py --
class Store:
    def save(self): pass
class Disk(Store):
    def save(self): pass
class Tape(Disk):
    def rewind(self): pass
-- jobs.py --
from store import Disk, Store
def nightly(disk: Disk, store: Store, other):
    print("😀", disk.save())
    store.save()
    other.save()
    other.rewind()
-- notes.md --
See Store and save.
-- go.mod --
module m
-- shape.go --
package m
type Shape interface{ Area() int }
type Box struct{}
func (Box) Area() int { return 0 }
`

func (e *editor) references(path, at string, declaration bool) []string {
	e.t.Helper()
	params := e.At(path, at)
	params["context"] = object{"includeDeclaration": declaration}
	return e.locations("textDocument/references", params)
}

func (e *editor) implementations(path, at string) []string {
	e.t.Helper()
	return e.locations("textDocument/implementation", e.At(path, at))
}

func openStores(t *testing.T, settings object) *editor {
	f := newFolder(t, stores)
	e := start(t, f.dir, settings)
	for _, path := range []string{"store.py", "jobs.py", "notes.md", "shape.go"} {
		e.Open(path, f.read(path))
	}
	return e
}

func TestReferences(t *testing.T) {
	e := openStores(t, nil)
	ofStore := []string{"jobs.py:0:24-29", "jobs.py:1:31-36", "store.py:2:11-16"}
	same(t, "from the definition", ofStore, e.references("store.py", "Store:", false))
	same(t, "from a use", ofStore, e.references("jobs.py", "Store,", false))
	same(t, "from text", ofStore, e.references("notes.md", "Store", false))
	same(t, "with the declaration", append([]string{"store.py:0:6-11"}, ofStore...), e.references("store.py", "Store", true))
	same(t, "through the base, in UTF-16", []string{"jobs.py:2:21-25", "jobs.py:3:10-14"}, e.references("jobs.py", "save())", false))
	same(t, "possible, where none is certain", []string{"jobs.py:5:10-16"}, e.references("store.py", "rewind", false))
	same(t, "namesakes that tie", nil, e.references("notes.md", "save", true))
	same(t, "a local", nil, e.references("jobs.py", "other", true))

	e.Edit("jobs.py", 0, 0, "\n")
	same(t, "unsaved", []string{"jobs.py:6:10-16"}, e.references("store.py", "rewind", false))
}

func TestImplementations(t *testing.T) {
	e := openStores(t, nil)
	same(t, "subtypes", []string{"store.py:2:6-10", "store.py:4:6-10"}, e.implementations("store.py", "Store"))
	same(t, "overrides", []string{"store.py:3:8-12"}, e.implementations("store.py", "save(self): pass\nclass Disk"))
	same(t, "an implicit interface", []string{"shape.go:2:5-8"}, e.implementations("shape.go", "Shape"))
	same(t, "its method", []string{"shape.go:3:11-15"}, e.implementations("shape.go", "Area() int }"))
	same(t, "none", nil, e.implementations("store.py", "Tape"))
}

func TestReferencesCanBeLeftToAnotherServer(t *testing.T) {
	e := openStores(t, object{"editor": object{"references": "text", "languages": object{"go": object{"references": "always"}}}})
	same(t, "code", nil, append(e.references("store.py", "Store", true), e.implementations("store.py", "Store")...))
	same(t, "text", 3, len(e.references("notes.md", "Store", false)))
	same(t, "one language", 1, len(e.implementations("shape.go", "Shape")))

	e = openStores(t, object{"editor": object{"references": "off"}})
	same(t, "off", nil, append(e.references("notes.md", "Store", true), e.implementations("notes.md", "Store")...))
}

func TestASpellingHasTheRangeOfItsWholeName(t *testing.T) {
	disk := newFolder(t, "-- car.py --\ndef fuel_level(): pass\n-- car.html --\n<p é fuel-level>\n")
	var result struct {
		Spellings []struct {
			Spelling string
			Range    protocol.Range
		}
	}
	start(t, disk.dir, nil).Run("dependencies", object{"reference": "fuel_level", "reverse": true}, &result)
	same(t, "spellings", "[{fuel-level {{0 5} {0 15}}}]", fmt.Sprint(result.Spellings))
}

func TestDependentsHaveSitesAndPossibleUses(t *testing.T) {
	e := openStores(t, nil)
	type site struct {
		URI, Text    string
		Line, Column int
		Range        protocol.Range
	}
	var result struct {
		Edges []struct {
			Through struct{ Name, URI string }
			Sites   []site
		}
		Possible []site
	}
	at := func(line, column int, character uint32, text string) []site {
		start := protocol.Position{Line: uint32(line - 1), Character: character}
		end := protocol.Position{Line: start.Line, Character: character + 4}
		return []site{{e.URI("jobs.py"), text, line, column, protocol.Range{Start: start, End: end}}}
	}
	e.Run("dependencies", object{"reference": "Disk.save", "reverse": true, "show": true}, &result)
	same(t, "edges", 2, len(result.Edges))
	same(t, "bytes and UTF-16", at(3, 24, 21, ""), result.Edges[0].Sites)
	same(t, "through", e.URI("store.py"), result.Edges[1].Through.URI)
	same(t, "possible", at(5, 11, 10, "other.save()"), result.Possible)
	e.await("window/showMessageRequest", "")
	holds(t, fmt.Sprint(e.Received("window/showMessageRequest")), "nightly in jobs.py:3", "jobs.py:5 (possible)")

	for _, kind := range []any{"inherits", []string{"inherits", "implements"}} {
		same(t, "kind", []string{"cls:store.py:Disk > cls:store.py:Store"}, e.edges(object{"reference": "Store", "reverse": true, "kind": kind}))
	}
	for kind, want := range map[any]string{"extends": `kind "extends" is not one of imports,`, 7: "kind must be a string or a list"} {
		err := e.Try("workspace/executeCommand", lsptest.Command("dependencies", object{"reference": "Store", "kind": kind}), new(json.RawMessage))
		holds(t, fmt.Sprint(err), want)
	}
}
