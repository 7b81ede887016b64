package lang

import (
	"reflect"
	"testing"
)

// A flag means that the graph has code for it. If one language alone needs that code, it
// belongs in the language's package, behind a hook.
func TestEachScopingFlagServesSeveralFamilies(t *testing.T) {
	for _, flag := range reflect.VisibleFields(reflect.TypeFor[Scoping]()) {
		if flag.Type.Kind() != reflect.Bool {
			continue
		}
		families := map[string]bool{}
		for _, l := range known().all {
			if reflect.ValueOf(l.Scoping).FieldByIndex(flag.Index).Bool() {
				families[l.Scoping.Family] = true
			}
		}
		if len(families) < 2 {
			t.Errorf("Scoping.%s is set only by %v: use Hooks instead", flag.Name, families)
		}
	}
}
