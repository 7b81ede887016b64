package component_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"sextant/index/lang/internal/component"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, component.Languages(), langtest.Cases{
		Tests:  "tests/Card.vue Card.test.svelte",
		Source: "components/Contest.vue",
		Comments: map[string]string{
			"a.vue":    "<template>«<!-- a -->»<a href=\"//b\" :c=\"d «/* e */»\">// f</a></template>\n<script>«// g»\nh = \"<!-- i -->\"</script>\n<style>«/* j */» a { b: url(//k) }</style>",
			"a.svelte": "«<!-- a\n b -->»{c «/* d */»}<style lang=\"scss\">\n«// e»\n</style>",
			"a.astro":  "---\n«// a»\n---\n«<!-- b -->»{«/* c */»}",
		},
	})
}

// Fuzzing is slow here, since each expression is parsed. So this tries the scanner
// alone, on many short runs of the marks that it knows.
func TestScannerTakesAnyText(t *testing.T) {
	marks := strings.Split(`<|>|</|/>|{|}|{{|"|'|`+"`"+`|=| |\|/|//|/*|*/|<!--|-->|---|a|A|:|@|#|[|]|(|,|.|...|template|script|style|lang|`+
		"\n|v-|v-for| in |v-pre|v-slot|{#each| as |{:else|{@const|{#snippet|{/each|let:|use:", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for _, l := range component.Languages() {
		for range 30_000 {
			text := []string{"", "<template>", "<template><a ", "<style lang>"}[random.IntN(4)]
			for range random.IntN(12) {
				text += marks[random.IntN(len(marks))]
			}
			root, err := l.Table.Grammar.Parse([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			for n := range root.Descendants {
				if n.Start() < n.Parent().Start() || n.Start() > n.End() || n.End() > n.Parent().End() {
					t.Fatalf("%s: the %s at %d-%d lies outside its parent in %q", l.Name, n.Kind(), n.Start(), n.End(), text)
				}
			}
			root.Release()
		}
	}
}

func FuzzComponent(f *testing.F) { langtest.Fuzz(f) }
