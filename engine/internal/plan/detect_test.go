package plan

import "testing"

func TestIsWrittenIn(t *testing.T) {
	const list = "# Refunds\n\n1. Add a route\n2. Test it\n"
	for _, test := range []struct {
		name, text string
		want       bool
	}{
		{"design.md", list, true},
		{"", list, true},
		{"notes.txt", "- [ ] Add a route\r\n", true},
		{"README.md", "# Shop\n\n- [ ] Add a route\n", true},
		{"release_plan.txt", "Add a route, then test it", true},
		{"TODO", "Add a route", true},
		{"x.json", `{"goal": "Pay", "subgoals": [}`, true},
		{"README.md", list, false},
		{"LICENSE.txt", "1. Definitions.\n2. Grant.\n", false},
		{"requirements.txt", list, false},
		{"explanation.md", "Only prose.\n", false},
		{"tasks.json", `{"version": "2.0.0", "tasks": []}`, false},
		{"plan.yml", "- [ ] Add a route\n", false},
		{"plan.md", " \n", false},
	} {
		if got := IsWrittenIn(test.name, test.text); got != test.want {
			t.Errorf("%q holding %q: got %v", test.name, test.text, got)
		}
	}
}
