package syntax

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
)

// The flat tree is read from tree-sitter's private structs. The public cursor
// must see the same, in code that is whole and in code with a piece cut out.
func TestFlatTreeIsWhatTheCursorSees(t *testing.T) {
	for pattern, load := range map[string]func() *sitter.Language{
		"c/*/*.c": c.GetLanguage, "python/*/*.py": python.GetLanguage,
		"rust/*/*.rs": rust.GetLanguage, "typescript/*/*.ts": typescript.GetLanguage,
	} {
		paths, _ := filepath.Glob("../../../../testdata/" + pattern)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		g, random := &Grammar{Load: load}, rand.New(rand.NewPCG(1, 2))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for cuts := 0; cuts < 4 && len(text) > 20; cuts++ {
				if got, want := flatNodes(t, g, text), cursorNodes(t, load(), text); !slices.Equal(got, want) {
					t.Fatalf("in\n%s\nthe flat tree has\n%q\nbut the cursor sees\n%q", text, got, want)
				}
				at := random.IntN(len(text) - 10)
				text = slices.Delete(text, at, at+1+random.IntN(9))
			}
		}
	}
}

const nodeFormat = "%d deep, %s: %s from %d to %d, broken: %t"

func flatNodes(t *testing.T, g *Grammar, text []byte) (nodes []string) {
	root, err := g.parseRange(text, 0, len(text))
	if err != nil {
		t.Fatal(err)
	}
	defer root.Release()
	for _, n := range slices.AppendSeq([]Node{root}, root.Descendants) {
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
