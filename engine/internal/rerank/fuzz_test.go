package rerank

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"sextant/engine/answer"
	"sextant/engine/internal/gate"
)

// FuzzApply checks that no reply adds a file, loses one, or gets a control character through.
func FuzzApply(f *testing.F) {
	f.Add("<think>{</think>```json\n" + `{"files": [{"path": "./c.py", "reason": "a\n\u001b[0m"}, {"path": "c.py"}, {"path": "z.py"}]}`)
	f.Fuzz(func(t *testing.T, reply string) {
		offered := []string{"a.py", "b.py", "c.py"}
		ranking := &answer.Ranking{Files: []answer.RankedFile{{Path: "a.py"}, {Path: "b.py"}}, RunnersUp: []answer.RankedFile{{Path: "c.py"}}}
		_ = (&Request{offered: offered, gate: new(gate.Gate)}).Apply(ranking, reply)
		var paths []string
		for _, file := range slices.Concat(ranking.Files, ranking.RunnersUp) {
			if paths = append(paths, file.Path); file.ModelChoice != nil && strings.ContainsFunc(file.ModelChoice.Reason, unicode.IsControl) {
				t.Errorf("the reason for %s is %q", file.Path, file.ModelChoice.Reason)
			}
		}
		if slices.Sort(paths); !slices.Equal(paths, offered) {
			t.Errorf("%q leaves %q", reply, paths)
		}
	})
}
