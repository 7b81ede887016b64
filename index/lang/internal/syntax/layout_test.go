package syntax

import (
	"fmt"
	"reflect"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
)

// Neither compiler can compare the struct of flatten.h with tree-sitter's, so
// a new version of the binding could corrupt memory without a word.
func TestBindingLayout(t *testing.T) {
	node := reflect.TypeFor[sitter.Node]().Field(0)
	if got, want := layout(node.Type), layout(reflect.TypeFor[cNode]()); got != want {
		t.Errorf("sitter.Node begins with\n%s\nbut parseRange reads\n%s", got, want)
	}
}

// layout describes a type by its size, and the names, offsets and sizes of its fields.
func layout(t reflect.Type) string {
	description := fmt.Sprintf("%v of %d bytes", t.Kind(), t.Size())
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			description += fmt.Sprintf(", %s at %d of %d", f.Name, f.Offset, f.Type.Size())
		}
	}
	return description
}
