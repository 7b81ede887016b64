package score

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWeightsFileRoundTrips(t *testing.T) {
	text, err := json.MarshalIndent(Fitted(), "", "  ")
	if diff := cmp.Diff(strings.Fields(string(fitted)), strings.Fields(string(text))); err != nil || diff != "" {
		t.Errorf("%v (-weights.json +written):\n%s", err, diff)
	}
}

func TestWeightsFileRefusesAnUnknownSignal(t *testing.T) {
	text := strings.ReplaceAll(string(fitted), "unknown_title_words", "colour")
	if err := json.Unmarshal([]byte(text), new(Table)); err == nil || !strings.Contains(err.Error(), `unknown signal "colour"`) {
		t.Errorf("an unknown name gives the error %v", err)
	}
}
