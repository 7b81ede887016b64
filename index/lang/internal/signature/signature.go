// Package signature tells whether a call fits a definition, by the rules of their
// language. It reads the parameters and the arguments from a file's text when asked,
// and nothing of it is stored. It knows no particular language, and does not know
// which definition a call means.
//
// [CannotFit] is a proof. Whatever could make a call valid after all, such as a
// spread, a decorator or a syntax error, makes the answer [Unknown].
// docs/dev/signatures.md gives the rules of each language.
package signature

import (
	"strings"

	"sextant/index/lang/internal/syntax"
)

// Rules say how a language writes parameters and arguments, and how it matches them.
// By default an argument fills the parameter at its position or of its name, and
// every required parameter must be filled.
type Rules struct {
	// Language is the same for the dialects that call each other by the same rules.
	Language string
	// Readers act on nodes by kind. A key lists kinds, separated by spaces.
	Readers map[string]func(*Reader, syntax.Node)

	// AnyArguments is set if every call is valid, and ExtraArguments if a call may
	// pass more than there are parameters.
	AnyArguments, ExtraArguments bool
	// DefaultsAnywhere is set if required parameters are filled first, so that only
	// the number of positional arguments matters.
	DefaultsAnywhere bool
	// ValuesNeedReceiver is set if only a form with a receiver can be called on a value.
	ValuesNeedReceiver bool
	// Overloads is set if one name may have several forms.
	Overloads bool
	// Builtins are the names of functions that the language gives to all code. They are
	// overloads of any definition of the same name, so no call of one is ruled out.
	Builtins func() map[string]bool
	// CalledAsWritten is set if other languages see the parameters just as they are
	// declared. Kotlin's are not: Java sees a receiver, and no defaults.
	CalledAsWritten bool
	// Match, if set, takes the place of [Match] for the calls of this language.
	Match func(Call, Form) (Fit, string)

	// Overriding says what a method must have in common with one that it overrides.
	Overriding Overriding
}

// A Parameter is one parameter of a [Form].
type Parameter struct {
	// Name is the one by which a call passes it. If it is passed ByPosition, the name
	// serves only to print it.
	Name string
	// Type is as [Text] gives it. It is only ever compared with another version of itself.
	Type    string
	Passing Passing
	// Optional is set if a call may leave it out. Variadic is set if it takes any
	// number of arguments: all further positions or, ByName, all other names.
	Optional, Variadic bool
}

// IsRequired reports whether every call must fill the parameter.
func (p Parameter) IsRequired() bool { return !p.Optional && !p.Variadic }

// Label returns the name by which a call may pass the parameter, or "".
func (p Parameter) Label() string {
	if p.Passing == ByPosition || p.takesAnyName() {
		return ""
	}
	return p.Name
}

// Passing says how a call may fill a parameter.
type Passing uint8

// The ways to fill a parameter.
const (
	ByPosition Passing = iota
	ByPositionOrName
	ByName
)

// A Form is one list of parameters that a function or a constructor takes.
type Form struct {
	Parameters []Parameter
	// Next is the list that follows, where a function may have several.
	Next *Form
	// Receiver is set if a call on a value fills the first parameter with that value,
	// while a call through the type passes it like any other.
	Receiver bool
	// Types holds the rest of the signature, such as its result and type parameters.
	Types string

	// Uncertain is set if calls may meet other parameters than these, as they may
	// under a decorator.
	Uncertain bool
	// DefaultsElsewhere is set if a prototype or an overridden method may give defaults.
	DefaultsElsewhere bool
	// Possible is set for a form that is not written, and that only types could rule
	// out, such as a copy constructor.
	Possible bool
	// Open is set if a call that does not fit may go to a namesake out of sight, such as
	// one that a library's type declares.
	Open bool
	// Hidden is set if calls see only the other forms of the name.
	Hidden bool
	// Prototype is set if the form declares a function that is defined elsewhere.
	Prototype bool

	// Overrides is set if the method says that it overrides or implements another.
	// Abstract is set if it has no body, and a concrete type must give it one.
	// Private is set if a namesake in a subtype owes it nothing.
	Overrides, Abstract, Private bool

	// The Reader sets the rest. rules is nil if the parameters are not known.
	rules          *Rules
	name, owner    string
	constructs     bool
	inConcreteType bool
}

// Add appends a parameter.
func (f *Form) Add(p Parameter) { f.Parameters = append(f.Parameters, p) }

func (f Form) isKnown() bool { return f.rules != nil }

// Forms are all the forms that a name may have. A call fits if it fits any.
type Forms []Form

// String prints the forms in the same way for every language, as in
// "(amount, [fee], rest..., currency:)". A form that is not known is "(?)".
func (forms Forms) String() string {
	printed := make([]string, len(forms))
	for i, f := range forms {
		if printed[i] = "(?)"; f.isKnown() {
			printed[i] = f.print(Parameter.print)
		}
	}
	return strings.Join(printed, " or ")
}

// print writes the parameters that a call on a value passes.
func (f Form) print(parameter func(Parameter) string) string {
	var printed []string
	for _, p := range f.bound().Parameters {
		printed = append(printed, parameter(p))
	}
	list := "(" + strings.Join(printed, ", ") + ")"
	if f.Next != nil {
		list += f.Next.print(parameter)
	}
	return list
}

func (p Parameter) print() string {
	printed := p.Name
	if printed == "" && !p.Variadic {
		printed = "_"
	}
	if p.Variadic {
		printed += "..."
	}
	if p.Passing == ByName {
		printed += ":"
	}
	if p.Optional {
		return "[" + printed + "]"
	}
	return printed
}

// bound returns the form as a call on a value sees it.
func (f Form) bound() Form {
	if f.Receiver {
		f.Parameters, f.Receiver = f.Parameters[1:], false
	}
	return f
}

// A Call is what one call passes.
type Call struct {
	// Arguments has the name of each argument, or "" for one passed by position.
	Arguments []string
	// Trailing counts the lambdas that follow the brackets.
	Trailing int
	// Next is the list that follows, where a function may have several.
	Next *Call
	// Spread is set if the call also passes any number of arguments that it does not list.
	Spread bool
	// MayExpand is set if what looks like one argument may stand for several.
	MayExpand bool

	// Open is as in [Form].
	Open bool

	// Through says what stands before the name, and Qualifier is the last name there.
	Through   Through
	Qualifier string
	// Constructs is set if the syntax says that a constructor is called, as "new" does.
	Constructs bool

	// The Reader sets the rest.
	rules *Rules
	name  string
}

// Add appends an argument, whose name is "" if it is passed by position.
func (c *Call) Add(name string) { c.Arguments = append(c.Arguments, name) }

// Through says whether a call supplies a receiver besides its arguments.
type Through uint8

// What a call may go through. A qualifier that spells the name of the method's type
// moves the call one step down this list.
const (
	ThroughValue Through = iota
	ThroughValueOrType
	ThroughType
)
