package lang

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	sitter "github.com/smacker/go-tree-sitter"

	"sextant/index/lang/internal/syntax"
)

// Package syntax reads its flat tree from tree-sitter's private structs. The public cursor
// must see the same, in each language's examples as they are and with pieces cut out.
func TestFlatTreeIsWhatTheCursorSees(t *testing.T) {
	archives, err := filepath.Glob("internal/*/testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	compared := map[sitter.Language]bool{}
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			table := Detect(f.Name).spec.Table
			if table == nil || table.Grammar.Load == nil {
				continue
			}
			// This copy of the grammar leaves no node out as opaque.
			language, g, text := table.Grammar.Load(), &syntax.Grammar{Load: table.Grammar.Load}, f.Data
			for cuts := 0; cuts < 3 && len(text) > 20; cuts++ {
				if diff := cmp.Diff(cursorNodes(t, language, text), flatNodes(t, g, text)); diff != "" {
					t.Fatalf("%s in %s, as\n%s\n(-cursor +flat):\n%s", f.Name, name, text, diff)
				}
				compared[*language] = true
				at := random.IntN(len(text) - 10)
				text = slices.Delete(text, at, at+1+random.IntN(9))
			}
		}
	}
	if imported := importedGrammars(t); len(compared) != len(imported) {
		t.Errorf("%d grammars were compared, but %d are imported. Each needs an example in its package's testdata:\n%s",
			len(compared), len(imported), strings.Join(imported, "\n"))
	}
}

// importedGrammars reads the source, so that it finds a grammar however that is put to use.
func importedGrammars(t *testing.T) (paths []string) {
	const binding = `"github.com/smacker/go-tree-sitter"`
	sources, err := filepath.Glob("internal/*/*.go")
	if err != nil || len(sources) == 0 {
		t.Fatalf("no source files: %v", err)
	}
	for _, name := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			if path := spec.Path.Value; strings.Contains(path, "tree-sitter") && path != binding {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

const nodeFormat = "%d deep, %s: %s from %d to %d, broken: %t"

func flatNodes(t *testing.T, g *syntax.Grammar, text []byte) (nodes []string) {
	root, err := g.ParseAsWritten(text)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Release()
	for _, n := range slices.AppendSeq([]syntax.Node{root}, root.Descendants) {
		depth := 0
		for above := n.Parent(); above.Exists(); above = above.Parent() {
			depth++
		}
		nodes = append(nodes, fmt.Sprintf(nodeFormat, depth, n.FieldName(), n.Kind(), n.Start(), n.End(), n.IsBroken()))
	}
	return nodes
}

func cursorNodes(t *testing.T, language *sitter.Language, text []byte) (nodes []string) {
	root, err := sitter.ParseCtx(context.Background(), text, language)
	if err != nil {
		t.Fatal(err)
	}
	cursor := sitter.NewTreeCursor(root)
	defer cursor.Close()
	var visit func(depth int)
	visit = func(depth int) {
		n := cursor.CurrentNode()
		if !n.IsNamed() {
			return
		}
		nodes = append(nodes, fmt.Sprintf(nodeFormat, depth, cursor.CurrentFieldName(), n.Type(), n.StartByte(), n.EndByte(), n.HasError()))
		if !strings.HasSuffix(n.Type(), "comment") && cursor.GoToFirstChild() {
			for more := true; more; more = cursor.GoToNextSibling() {
				visit(depth + 1)
			}
			cursor.GoToParent()
		}
	}
	visit(0)
	return nodes
}
