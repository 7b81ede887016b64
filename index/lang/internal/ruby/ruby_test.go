package ruby_test

import (
	"strings"
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/ruby"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, ruby.Languages(), langtest.Cases{
		Tests:    "spec/support/login.rb test/models/a.rb a_spec.rb a_test.rb test_a.rb features/step_definitions/a.rb",
		Source:   "app/models/inspection.rb lib/latest.rb app/features/search.rb Rakefile",
		Subjects: map[string]string{"spec/story_spec.rb": "story", "test/story_test.rb": "story", "test/test_story.rb": "story"},
		Frames: map[string]lang.Frame{
			"app/models/story.rb:12:in `valid?'":                           {Path: "app/models/story.rb", Line: 12, Function: "valid?"},
			"from /srv/lib/a.rb:3:in 'block (2 levels) in Shop::Cart#add'": {Path: "/srv/lib/a.rb", Line: 3, Function: "add"},
			"# ./spec/a_spec.rb:7:in 'Shop::Cart.open'":                    {Path: "spec/a_spec.rb", Line: 7, Function: "open"},
			"rack (3.1.0) lib/rack/head.rb:15:in `call'":                   {Path: "lib/rack/head.rb", Line: 15, Function: "call"},
			"a.rb:1:in `<main>': undefined method `x' (NoMethodError)":     {Path: "a.rb", Line: 1, Function: "<main>"},
		},
		Comments: map[string]string{"a.rb": "«# TODO a»\nputs \"# b\" «# c»\n«=begin\nTODO d\n=end»\n"},
	})
}

// If each level were visited twice, this would never end.
func TestNestedAssignmentsAreVisitedOnce(t *testing.T) {
	for _, closer := range []string{").a += 1", ")[0] ||= 1"} {
		text := strings.Repeat("f(", 64) + strings.Repeat(closer, 64) + "\ndef after; end\n"
		if defs := lang.Detect("a.rb").Extract([]byte(text)).Defs; len(defs) != 1 {
			t.Errorf("%s: got %d definitions, want 1", closer, len(defs))
		}
	}
}
