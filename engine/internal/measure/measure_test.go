package measure

import "testing"

type unreadable struct{}

func (unreadable) String() string { panic("damage") }

func TestEvidencePassesDamageOn(t *testing.T) {
	defer func() { _ = recover() }()
	t.Errorf("no panic, but the text %q", newFact(1, "defines %s", unreadable{}).Text())
}

func TestSignalsAreWellFormed(t *testing.T) {
	seen := map[string]bool{}
	for i, s := range Signals {
		if s.Name == "" || seen[s.Name] || s.Factors == 0 || s.measure == nil {
			t.Errorf("signal %d, %q, needs a name of its own, a factor and code", i, s.Name)
		}
		seen[s.Name] = true
	}
	clear(seen)
	for i, s := range SymbolSignals {
		if s.Name == "" || s.measure == nil || seen[s.Name] {
			t.Errorf("symbol signal %d, %q, needs a name of its own and code", i, s.Name)
		}
		seen[s.Name] = true
	}
}
