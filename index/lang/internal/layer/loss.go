package layer

// A Loss is a use whose provider a change has taken away.
type Loss struct {
	Sought
	// Was is what the use meant, and Text is that provider's.
	Was  Provided
	Text string
	// Now and Sure are what a [Matcher] says of the use after the change.
	Now  []Provided
	Sure bool
}

// Harm says what comes of a Loss, as far as the keys alone can tell.
type Harm uint8

// The degrees of harm.
const (
	// Harmless is for a use that something else serves, or that needs no provider.
	Harmless Harm = iota
	// Doubtful is for a use that fails unless something out of sight provides the key.
	Doubtful
	// Fatal is for a use that fails.
	Fatal
)

// HarmOf judges a loss. A kind that has no rule for that leaves a doubt if no provider is left.
func (k *Kind) HarmOf(l Loss) Harm {
	switch {
	case k.Harm != nil:
		return k.Harm(l)
	case len(l.Now) == 0:
		return Doubtful
	}
	return Harmless
}
