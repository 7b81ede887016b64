package measure

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"sextant/engine/internal/retrieve"
)

// TestSignals runs the scripts in testdata, whose form is described at [script].
// It also holds every goal in them to the rules that all signals share.
func TestSignals(t *testing.T) {
	for _, sc := range readScripts(t) {
		t.Run(filepath.Base(sc.name), func(t *testing.T) {
			sc.run(t, func(q *question, retrieval func() *retrieve.Pool) {
				p := retrieval()
				measured, err := Files(t.Context(), p)
				must(t, err)
				for _, w := range q.wants {
					w.check(t, sc.name, p, measured)
				}
				checkEvidenceHasValue(t, q, measured)
				checkIndependence(t, q, retrieval(), measured)
				checkUnchanged(t, q, p, retrieval())
			})
		})
	}
}

// checkEvidenceHasValue fails if a file is given a reason that did not move its score.
func checkEvidenceHasValue(t *testing.T, q *question, measured []File) {
	for _, f := range measured {
		for _, fact := range f.Facts() {
			// The list of matching words is the one line for all the signals of words.
			// It comes with allFieldsTitle, which is 0 if only the goal's body matches.
			signal := fact.Signal
			if Signals[signal] == allFieldsTitle {
				signal = slices.Index(Signals[:], allFields)
			}
			if f.Values[signal] == 0 {
				t.Errorf("%q: %s of %s is 0, but says %q", q.goal, Signals[signal].Name, f.Path, fact.Text())
			}
		}
	}
}

// checkIndependence measures each signal of each candidate by itself, with nothing
// remembered and in the opposite order. A signal that depends on what was measured
// before it then differs from the first time.
func checkIndependence(t *testing.T, q *question, fresh *retrieve.Pool, measured []File) {
	for i, signal := range slices.Backward(Signals[:]) {
		if !signal.canMeasure(fresh.Snapshot) {
			continue
		}
		for _, c := range slices.Backward(fresh.Candidates) {
			alone, together := signal.measure(newPool(t.Context(), fresh), c), &measured[c.Index]
			var said, saidTogether []string
			for _, fact := range alone.facts {
				said = append(said, fact.Text())
			}
			for _, fact := range together.Facts() {
				if fact.Signal == i {
					saidTogether = append(saidTogether, fact.Text())
				}
			}
			if alone.value != together.Values[i] || !slices.Equal(said, saidTogether) {
				t.Errorf("%q: %s of %s is %v %q alone, but %v %q among the others",
					q.goal, signal.Name, c.Path, alone.value, said, together.Values[i], saidTogether)
			}
		}
	}
}

// checkUnchanged fails if measuring has left a pool different from a fresh one.
func checkUnchanged(t *testing.T, q *question, used, fresh *retrieve.Pool) {
	if used.Snapshot.History() == nil { // ages then count from the moment of retrieval
		for i, c := range used.Candidates {
			fresh.Candidates[i].Changes.Age = c.Changes.Age
		}
	}
	if !reflect.DeepEqual(used, fresh) {
		t.Errorf("%q: a signal has changed the pool", q.goal)
	}
}

// TestEverySignalHasCases fails for a new signal until a script shows it both at work
// and at rest.
func TestEverySignalHasCases(t *testing.T) {
	type key struct {
		signal       string
		ofDefinition bool
	}
	// These cannot be 0, so they need this many different values instead.
	neverZero := map[key]int{
		{"bias", false}: 1, {"bias", true}: 1, {"confidence", true}: 1,
		{"age", false}: 2, {"definitions", false}: 2, {"definitions_in_file", true}: 2,
	}

	values := map[key]map[float64]bool{}
	for _, s := range Signals {
		values[key{s.Name, false}] = map[float64]bool{}
	}
	for _, s := range SymbolSignals {
		values[key{s.Name, true}] = map[float64]bool{}
	}
	for _, sc := range readScripts(t) {
		for _, step := range sc.steps {
			if step.question == nil {
				continue
			}
			for _, w := range step.question.wants {
				if seen := values[key{w.signal, w.name != ""}]; seen != nil {
					seen[w.value] = true
				}
			}
		}
	}

	for k, seen := range values {
		if needed, ok := neverZero[k]; ok {
			if len(seen) < needed {
				t.Errorf("%+v needs lines in testdata with %d different values", k, needed)
			}
		} else if !seen[0] || len(seen) < 2 {
			t.Errorf("%+v needs a line in testdata where it is 0, and one where it is not; script_test.go gives their form", k)
		}
	}
}
