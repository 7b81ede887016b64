package embed

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"
)

var (
	modelFlag     = flag.String("model", "", "the `folder` of a real model")
	referenceFlag = flag.String("reference", "", "a JSON `file` of texts with their ids and vectors under -model")
)

// TestReference compares a real model with the model2vec Python package.
// docs/models.md shows how to write the reference file.
func TestReference(t *testing.T) {
	if *modelFlag == "" || *referenceFlag == "" {
		t.Skip("needs -model and -reference")
	}
	data, err := os.ReadFile(*referenceFlag)
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Text   string
		IDs    []int32
		Vector []float32
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	m, lowest := mustLoad(t, *modelFlag), 1.0
	for _, c := range cases {
		if got := m.Tokens(c.Text); !slices.Equal(got, c.IDs) {
			t.Errorf("%.80q has the %d ids %v, want the %d ids %v", c.Text, len(got), got, len(c.IDs), c.IDs)
		} else if want := toUnitLength(c.Vector); want != nil {
			var cosine float64
			for i, x := range m.Embed(c.Text) {
				cosine += float64(x) * float64(want[i])
			}
			lowest = min(lowest, cosine)
		}
	}
	t.Logf("%d texts, lowest cosine %.7f", len(cases), lowest)
	if lowest < 0.999 {
		t.Error("the vectors differ")
	}
}

func BenchmarkLoad(b *testing.B) {
	if *modelFlag == "" {
		b.Skip("needs -model")
	}
	for b.Loop() {
		mustLoad(b, *modelFlag)
	}
}

func BenchmarkEmbed(b *testing.B) {
	if *modelFlag == "" {
		b.Skip("needs -model")
	}
	source, err := os.ReadFile("tokenizer.go")
	if err != nil {
		b.Fatal(err)
	}
	m, text := mustLoad(b, *modelFlag), string(source[len(source)-1000:])
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		m.Embed(text)
	}
}
