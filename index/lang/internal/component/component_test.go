package component_test

import (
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

func FuzzComponent(f *testing.F) { langtest.Fuzz(f) }
