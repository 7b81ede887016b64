package signature

import (
	"fmt"
	"slices"
)

// Overriding is what a language asks of a method that overrides or implements another.
type Overriding uint8

// The rules of overriding.
const (
	// AnyOverride is for the languages that ask nothing.
	AnyOverride Overriding = iota
	// SameCount asks for as many parameters. A method with another number is an
	// overload, which is wrong only if it says that it overrides, or if it leaves an
	// abstract method without a body.
	SameCount
	// SameLabels is SameCount, and also asks for the same names.
	SameLabels
	// RequiresNoMore lets a method ignore arguments, but not require more.
	RequiresNoMore
	// TakesAllCalls asks a method to take every call that the other takes.
	TakesAllCalls
)

// Override reports whether a method with these forms can override or implement one with
// the forms of base. If they do not match but the language does not insist, the answer
// is [Unknown] with a reason.
func (forms Forms) Override(base Forms) (Fit, string) {
	if !forms.areKnown() || !base.areKnown() {
		return Unknown, ""
	}
	enforced, reason := false, ""
	for _, f := range forms {
		for _, b := range base {
			if f.Uncertain || b.Uncertain || f.rules.Language != b.rules.Language && !b.rules.CalledAsWritten {
				return Unknown, ""
			}
			if reason = f.bound().mismatch(b.bound()); reason == "" {
				return Fits, ""
			}
			mayOverload := f.rules.Overriding == SameCount || f.rules.Overriding == SameLabels
			enforced = enforced || !mayOverload || f.Overrides || b.Abstract && f.inConcreteType
		}
	}
	if len(forms.set(Form.shape))*len(base.set(Form.shape)) > 1 {
		reason = "its parameters match no method that it could override"
	}
	if !enforced {
		return Unknown, reason
	}
	return CannotFit, reason
}

// mismatch says why f cannot override base, or returns "".
func (f Form) mismatch(base Form) string {
	if base.Private || f.constructs && !base.Abstract && !f.Overrides {
		return ""
	}
	least, most := f.arity()
	baseLeast, baseMost := base.arity()
	switch f.rules.Overriding {
	case SameCount:
		if len(f.Parameters) != len(base.Parameters) {
			return fmt.Sprintf("it has %s, and the method that it overrides has %d", count(len(f.Parameters), "parameter"), len(base.Parameters))
		}
	case SameLabels:
		if !slices.EqualFunc(f.Parameters, base.Parameters, func(a, b Parameter) bool { return a.Label() == b.Label() }) {
			return fmt.Sprintf("it takes %s, and the method that it overrides takes %s", Forms{f}, Forms{base})
		}
	case RequiresNoMore:
		if least > baseMost && !takesAnyNumber(base.Parameters) {
			return fmt.Sprintf("it requires %s, and the method that it overrides takes %d", count(least, "argument"), baseMost)
		}
	case TakesAllCalls:
		if least > baseLeast {
			return fmt.Sprintf("it requires %s, and the method that it overrides requires %d", count(least, "argument"), baseLeast)
		}
		if most < baseMost && !takesAnyNumber(f.Parameters) {
			return fmt.Sprintf("it takes %s, and the method that it overrides takes %d", count(most, "argument"), baseMost)
		}
	}
	return ""
}
