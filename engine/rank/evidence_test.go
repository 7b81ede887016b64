package rank

import "testing"

type unreadable struct{}

func (unreadable) String() string { panic("damage") }

func TestEvidencePassesDamageOn(t *testing.T) {
	defer func() { _ = recover() }()
	t.Errorf("no panic, but the text %q", evidence{format: "defines %s", args: []any{unreadable{}}}.text())
}
