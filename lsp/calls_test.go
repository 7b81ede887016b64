package lsp_test

import (
	"fmt"
	"testing"

	"go.lsp.dev/protocol"
)

// calls returns each caller or callee of the name at a place, with where its first call is.
func (e *editor) calls(direction, path, at string) (calls []string) {
	e.t.Helper()
	var items []object
	e.Call("textDocument/prepareCallHierarchy", e.At(path, at), &items)
	for _, item := range items {
		var found []struct {
			From, To   struct{ Name, Detail string }
			FromRanges []protocol.Range
		}
		e.Call("callHierarchy/"+direction+"Calls", object{"item": item}, &found)
		for _, call := range found {
			at := call.FromRanges[0]
			calls = append(calls, fmt.Sprintf("%s (%s) %d:%d-%d", call.From.Name+call.To.Name, call.From.Detail+call.To.Detail, at.Start.Line, at.Start.Character, at.End.Character))
		}
	}
	return calls
}

func TestCallHierarchy(t *testing.T) {
	f := newFolder(t, stores)
	e := start(t, f.dir, nil)
	e.Open("jobs.py", f.read("jobs.py"))
	same(t, "callers", []string{"nightly (jobs.py) 2:21-25", "nightly (through Store.save, jobs.py) 3:10-14"}, e.calls("incoming", "jobs.py", "save())"))
	same(t, "callees", []string{"Disk.save (store.py) 2:21-25", "Store.save (store.py) 3:10-14"}, e.calls("outgoing", "jobs.py", "nightly"))
	same(t, "a local", nil, e.calls("incoming", "jobs.py", "other.rewind"))

	off := start(t, f.dir, object{"editor": object{"references": "off"}})
	off.Open("jobs.py", f.read("jobs.py"))
	same(t, "with references off", nil, off.calls("outgoing", "jobs.py", "nightly"))
}

func TestMapAndWays(t *testing.T) {
	e := start(t, newFolder(t, stores).dir, nil)
	var outline struct {
		Outline []struct {
			Name, URI string
			Users     int
		}
	}
	e.Run("map", object{"path": e.URI("store.py")}, &outline)
	if first := outline.Outline[0]; first.Name != "Store" || first.Users != 1 || first.URI != e.URI("store.py") {
		t.Errorf("the outline starts with %+v", first)
	}
	if way := e.edges(object{"reference": "nightly", "to": "Disk.save"}); len(way) != 1 {
		t.Errorf("the way is %q", way)
	}
}
