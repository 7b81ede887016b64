package signature

import (
	"fmt"
	"slices"
)

// A Fit says whether a call fits a definition, or a method one that it overrides.
type Fit int8

// The answers, from the worst for the call to the best. The zero value is Unknown.
// Types are not checked, so a call that Fits may still be wrong.
const (
	CannotFit Fit = iota - 1
	Unknown
	Fits
)

func (f Fit) String() string { return [...]string{"cannot fit", "unknown", "fits"}[f-CannotFit] }

// Fit reports whether the call fits any of the forms and, if it cannot, gives the reason
// as a clause. Nothing is known of a nil Call.
func (c *Call) Fit(forms Forms) (Fit, string) {
	fit, reason := c.fitAny(forms)
	if fit == CannotFit && (c.Open || slices.ContainsFunc(forms, func(f Form) bool { return f.Open })) {
		return Unknown, ""
	}
	return fit, reason
}

// Refit is [Call.Fit] after a change, given the call and the forms as they were before it.
// Those say more than the new forms alone. A call that could not fit the old ones either
// means some namesake, such as an overload in a library. One that fitted them means no other.
func (c *Call) Refit(after Forms, old *Call, before Forms) (Fit, string) {
	fit, reason := c.fitAny(after)
	if fit != CannotFit {
		return fit, ""
	}
	switch was, _ := old.fitAny(before); was {
	case CannotFit:
		return Unknown, ""
	case Unknown:
		return c.Fit(after)
	}
	return CannotFit, reason
}

// fitAny takes the forms to be all that there are.
func (c *Call) fitAny(forms Forms) (Fit, string) {
	if c == nil || len(forms) == 0 {
		return Unknown, ""
	}
	best := CannotFit
	var reasons []string
	for _, f := range forms {
		fit, reason := c.fit(f)
		if best = max(best, fit); best == Fits {
			break
		}
		if !f.Possible && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	switch {
	case best != CannotFit:
		return best, ""
	case c.rules.Builtins != nil && c.rules.Builtins()[c.name]:
		return Unknown, ""
	case len(reasons) == 1:
		return CannotFit, reasons[0]
	}
	return CannotFit, fmt.Sprintf("it passes %s, and no overload takes that", c.describe())
}

func (c *Call) fit(f Form) (Fit, string) {
	switch {
	case c.rules.AnyArguments || f.isKnown() && f.rules.AnyArguments:
		return Fits, ""
	case !f.isKnown() || f.Uncertain:
		return Unknown, ""
	case c.rules.Language != f.rules.Language && (!f.rules.CalledAsWritten || c.positional() < len(c.Arguments)):
		return Unknown, ""
	}
	through := c.Through
	if c.Qualifier != "" && c.Qualifier == f.owner {
		through = min(through+1, ThroughType)
	}
	if f.constructs && (c.name != f.name || c.name == f.owner) {
		// The graph takes a type and its instances alike, and an instance may be callable.
		if !c.Constructs && c.name != f.owner && !IsTypeName(c.name) {
			return Unknown, ""
		}
		through = ThroughValue
	}
	fit, reason := c.match(f, through)
	if f.Possible {
		fit = min(fit, Unknown)
	}
	return fit, reason
}

// match tries each way in which the call may fill the receiver.
func (c *Call) match(f Form, through Through) (Fit, string) {
	match := Match
	if c.rules.Match != nil {
		match = c.rules.Match
	}
	if through == ThroughType {
		return match(*c, f)
	}
	if c.rules.ValuesNeedReceiver && !f.Receiver && !f.constructs {
		return CannotFit, "it is called on a value, and no parameter takes that"
	}
	fit, reason := match(*c, f.bound())
	if through == ThroughValueOrType && f.Receiver {
		unbound, _ := match(*c, f)
		fit = max(fit, unbound)
	}
	return fit, reason
}

// Match gives each argument of a call to a parameter, in the way that most languages do.
func Match(c Call, f Form) (Fit, string) {
	filled, reason := fill(c, f)
	if reason != "" {
		return CannotFit, reason
	}
	if reason := missing(c, f, filled); reason != "" {
		if c.Spread || c.MayExpand || f.DefaultsElsewhere {
			return Unknown, ""
		}
		return CannotFit, reason
	}
	switch {
	case c.Spread && !slices.ContainsFunc(f.Parameters, func(p Parameter) bool { return p.Variadic }):
		return Unknown, ""
	case f.Next == nil: // any further arguments go to the result
		return Fits, ""
	case c.Next == nil: // the call may be meant to give a function
		return Unknown, ""
	}
	nextCall, nextForm := *c.Next, *f.Next
	nextCall.rules, nextForm.rules, nextForm.DefaultsElsewhere = c.rules, f.rules, f.DefaultsElsewhere
	return nextCall.match(nextForm, ThroughType)
}

// fill marks the parameters that the arguments fill, or says why one has no place.
func fill(c Call, f Form) (filled []bool, reason string) {
	filled = make([]bool, len(f.Parameters))
	open := f.Parameters
	if c.Trailing > 0 {
		if len(open) == 0 {
			return nil, "it passes a trailing lambda, and no parameter takes it"
		}
		last := len(open) - 1
		if filled[last] = true; !open[last].Variadic {
			open = open[:last]
		}
	}
	places := positions(open, f.rules.DefaultsAnywhere)
	for at, name := range c.Arguments {
		if name != "" {
			continue
		}
		if at < len(places) {
			filled[places[at]] = true
		} else if !f.rules.ExtraArguments && !takesAnyNumber(open) {
			return nil, tooMany(c, f)
		}
	}
	for _, name := range c.Arguments {
		if name == "" {
			continue
		}
		i := slices.IndexFunc(f.Parameters, func(p Parameter) bool { return p.Label() == name })
		switch {
		case i >= 0 && filled[i] && !f.Parameters[i].Variadic:
			return nil, fmt.Sprintf("it passes %s twice", name)
		case i >= 0:
			filled[i] = true
		case !slices.ContainsFunc(f.Parameters, Parameter.takesAnyName):
			return nil, fmt.Sprintf("it passes %s by name, and no parameter takes that name", name)
		}
	}
	return filled, ""
}

func (p Parameter) takesAnyName() bool { return p.Variadic && p.Passing == ByName }

func takesAnyNumber(parameters []Parameter) bool {
	return slices.ContainsFunc(parameters, func(p Parameter) bool { return p.Variadic && p.Passing != ByName })
}

// positions returns the indexes of the parameters that positional arguments fill, in order.
func positions(parameters []Parameter, requiredFirst bool) []int {
	var first, later []int
	for i, p := range parameters {
		switch {
		case p.Passing == ByName || p.Variadic:
		case requiredFirst && p.Optional:
			later = append(later, i)
		default:
			first = append(first, i)
		}
	}
	return append(first, later...)
}

// missing says which required parameter is not filled, or returns "".
func missing(c Call, f Form, filled []bool) string {
	for i, p := range f.Parameters {
		switch {
		case filled[i] || !p.IsRequired():
		case p.Name != "" && (p.Passing == ByName || c.positional() < len(c.Arguments) || c.Trailing > 0):
			return fmt.Sprintf("it passes nothing for %s, which is required", p.Name)
		default:
			least, _ := f.arity()
			return fmt.Sprintf("it passes %s, and %d %s required", c.describe(), least, plural(least, "is", "are"))
		}
	}
	return ""
}

func tooMany(c Call, f Form) string {
	least, most := f.arity()
	passed := c.describe()
	if slices.ContainsFunc(f.Parameters, func(p Parameter) bool { return p.Passing == ByName }) {
		passed = count(c.positional(), "argument") + " by position"
	}
	switch {
	case most == 0:
		return fmt.Sprintf("it passes %s, and none is taken", passed)
	case least < most:
		return fmt.Sprintf("it passes %s, and at most %d %s taken", passed, most, plural(most, "is", "are"))
	}
	return fmt.Sprintf("it passes %s, and only %d %s taken", passed, most, plural(most, "is", "are"))
}

// arity returns how many positional arguments fill the required parameters, and how many
// fill all but a variadic one.
func (f Form) arity() (least, most int) {
	places := positions(f.Parameters, f.rules.DefaultsAnywhere)
	for at, i := range places {
		if f.Parameters[i].IsRequired() {
			least = at + 1
		}
	}
	return least, len(places)
}

// positional counts the arguments in the brackets that have no name.
func (c *Call) positional() int {
	n := 0
	for _, name := range c.Arguments {
		if name == "" {
			n++
		}
	}
	return n
}

func (c *Call) describe() string { return count(len(c.Arguments)+c.Trailing, "argument") }

func count(n int, noun string) string {
	if n == 0 {
		return "no " + noun + "s"
	}
	return fmt.Sprintf("%d %s", n, plural(n, noun, noun+"s"))
}

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}
