package score

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A signal that moves in the list would break the released constants. One that
// is removed leaves its place without a name.
func TestReleasedPlacesHold(t *testing.T) {
	for place, want := range map[Signal][2]string{
		Bias: {"bias", "bias"}, Body: {"body", "text"}, Foreign: {"foreign", "unknown_title_words"},
		Namesake: {"namesake", "paired_by_test_name"}, Precedent: {"precedent", "closest_commit"},
		Focused: {"focused", "small_commits"}, DocHinted: {"doc_hinted", "title_mentions_docs"},
	} {
		if got := [2]string{Specs[place].Name, FileSpecs[place].Name}; got != want && got != [2]string{want[0], ""} {
			t.Errorf("place %d has the names %q, want %q", place, got, want)
		}
	}
	for place, want := range map[SymbolSignal][2]string{
		SymbolCrowd: {"crowd", "definitions_in_file"}, SymbolEmbedding: {"embedding", "embedding"},
	} {
		if got := [2]string{SymbolNames[place], SymbolSpecs[place].Name}; got != want && got != [2]string{want[0], ""} {
			t.Errorf("symbol place %d has the names %q, want %q", place, got, want)
		}
	}
}

func TestWeightsFileRoundTrips(t *testing.T) {
	text, err := json.MarshalIndent(Fitted(), "", "  ")
	if diff := cmp.Diff(strings.Fields(string(fitted)), strings.Fields(string(text))); err != nil || diff != "" {
		t.Errorf("%v (-weights.json +written):\n%s", err, diff)
	}
}

func TestWeightsFileMayUseReleasedNames(t *testing.T) {
	read := func(name string) (table Table, err error) {
		text := strings.ReplaceAll(string(fitted), "unknown_title_words", name)
		err = json.Unmarshal([]byte(text), &table)
		return table, err
	}
	if table, err := read("foreign"); err != nil || !cmp.Equal(table, Fitted()) {
		t.Errorf("the released name gives other weights (%v)", err)
	}
	if _, err := read("colour"); err == nil || !strings.Contains(err.Error(), `unknown signal "colour"`) {
		t.Errorf("an unknown name gives the error %v", err)
	}
}
