package lang

import "sextant/index/lang/internal/signature"

// This file names what Sextant knows of parameters and arguments. docs/dev/signatures.md
// gives the rules of each language.

type (
	// Signatures are the parameters of a file's definitions and the arguments of its calls.
	Signatures = signature.File
	// Forms are the lists of parameters that one name may be called with.
	Forms = signature.Forms
	// Arguments are what one call passes.
	Arguments = signature.Call
	// A Fit says whether a call fits a definition, or a method one that it overrides.
	Fit = signature.Fit
	// A Difference is how two versions of a signature differ.
	Difference = signature.Difference
)

// The values of a Fit. CannotFit is a proof by the rules of the language.
const (
	Fits       = signature.Fits
	CannotFit  = signature.CannotFit
	FitUnknown = signature.Unknown
)

// The values of a Difference.
const (
	SameSignature = signature.Same
	TypesDiffer   = signature.TypesDiffer
	ShapeDiffers  = signature.ShapeDiffers
)

// Signatures parses a text once, for all its definitions and calls. The result is never
// nil, and is safe for concurrent use. It knows nothing in a language that has no rules
// for calls.
func (l *Language) Signatures(text []byte) *Signatures {
	if !l.IsCode() {
		return new(Signatures)
	}
	table := l.table(text)
	return signature.Read(text, table.Grammar, table.Signatures)
}

// CompareForms tells how the signature of a definition has changed. It claims no
// difference where either version is not known.
func CompareForms(before, after Forms) Difference { return signature.Compare(before, after) }
