package signature

import (
	"fmt"
	"slices"
)

// A Difference is how two versions of a signature differ.
type Difference uint8

// The differences. Layout, comments, the value of a default, and the name of a parameter
// that cannot be passed by name make none.
const (
	Same Difference = iota
	// TypesDiffer means that the same calls fit both, as far as [Call.Fit] can tell.
	TypesDiffer
	ShapeDiffers
)

func (d Difference) String() string { return [...]string{"same", "types", "shape"}[d] }

// Compare tells how the forms of a definition have changed, in whatever order they are.
// It claims no difference if either version has no forms, or one that is not known.
func Compare(before, after Forms) Difference {
	switch {
	case !before.areKnown() || !after.areKnown():
		return Same
	case !slices.Equal(before.set(Form.shape), after.set(Form.shape)):
		return ShapeDiffers
	case !slices.Equal(before.set(Form.types), after.set(Form.types)):
		return TypesDiffer
	}
	return Same
}

func (forms Forms) areKnown() bool {
	return len(forms) > 0 && !slices.ContainsFunc(forms, func(f Form) bool { return !f.isKnown() })
}

// set returns the distinct descriptions of the forms, sorted.
func (forms Forms) set(describe func(Form) string) []string {
	described := make([]string, len(forms))
	for i, f := range forms {
		described[i] = describe(f)
	}
	slices.Sort(described)
	return slices.Compact(described)
}

// shape describes all that decides which calls fit.
func (f Form) shape() string {
	return fmt.Sprint(f.Receiver, f.print(func(p Parameter) string {
		p.Name = p.Label()
		return p.print()
	}))
}

// types describes the shape and the types.
func (f Form) types() string {
	return f.shape() + f.print(func(p Parameter) string { return p.Type }) + f.Types
}
