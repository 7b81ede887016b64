package signature

import (
	"fmt"
	"strings"

	"sextant/index/lang/internal/syntax"
)

// A Reader gathers the forms and the calls of a file in one walk over its tree. The
// functions in [Rules.Readers] tell it what their nodes say.
type Reader struct {
	file    *File
	text    []byte // as written; the tree may be that of a mended copy
	rules   *Rules
	readers map[string]func(*Reader, syntax.Node)
	faults  faults

	scope *scope
	// skip is set if the children of the node in hand are not to be read.
	skip bool
}

// A scope is the function or the type that the walk is in.
type scope struct {
	node syntax.Node
	name string
	// The rest is set only for a type.
	declared       *Type
	hasConstructor bool
}

// A Type is what the declaration of a type says about its members.
type Type struct {
	// Abstract is set if the type may leave inherited methods without a body.
	Abstract bool
	// Implicit is the constructor that the type has if it declares none. It is nil if
	// that is inherited or not known.
	Implicit *Form
	// Generated is set if something may add constructors, or change those declared.
	Generated bool
	// NeverConstructed is set if it has no constructor, so that a call of its name means a namesake.
	NeverConstructed bool
}

// Read parses a text once, and returns its forms and calls. With no rules, or a text
// that cannot be parsed, nothing is known of either.
func Read(text []byte, grammar *syntax.Grammar, rules *Rules) (file *File) {
	defer func() { // one strange file must not end a request
		if fault := recover(); fault != nil {
			file = &File{Failure: fmt.Sprint("reading its signatures failed: ", fault)}
		}
	}()
	file = &File{definitions: map[int]definition{}, calls: map[int]*Call{}, groups: map[group]Forms{}}
	if rules == nil {
		return file
	}
	root, err := grammar.Parse(text)
	if err != nil {
		return &File{Failure: err.Error()}
	}
	file.read(text, root, rules)
	return file
}

// Embedded reads a node that holds the code of another language.
func (r *Reader) Embedded(n syntax.Node, grammar *syntax.Grammar, rules *Rules) {
	if root, err := n.ParseAs(grammar); err == nil {
		r.file.read(r.text, root, rules)
	}
}

// read adds what a tree says, and releases the tree.
func (f *File) read(text []byte, root syntax.Node, rules *Rules) {
	defer root.Release()
	r := &Reader{
		file: f, text: text, rules: rules, readers: map[string]func(*Reader, syntax.Node){},
		faults: findFaults(root, text), scope: &scope{node: root.Absent()},
	}
	for kinds, reader := range rules.Readers {
		for kind := range strings.FieldsSeq(kinds) {
			r.readers[kind] = reader
		}
	}
	r.walk(root)
	if rules.Overloads {
		r.doubtLostOverloads()
	}
}

func (r *Reader) walk(n syntax.Node) {
	if n.IsError() {
		return
	}
	outer := r.scope
	r.skip = false
	if reader := r.readers[n.Kind()]; reader != nil {
		reader(r, n)
	}
	if !r.skip {
		for c := range n.Children {
			r.walk(c)
		}
	}
	if s := r.scope; s != outer && s.declared != nil && !s.declared.NeverConstructed && !s.hasConstructor {
		if s.declared.Implicit != nil && r.faults.noneIn(n.Start(), n.End()) {
			r.ImplicitConstructor(*s.declared.Implicit)
		} else {
			r.UnknownConstructor()
		}
	}
	r.scope = outer
}

// doubtLostOverloads adds an unknown form to each name that the parser may have lost
// a declaration of.
func (r *Reader) doubtLostOverloads() {
	for g, forms := range r.file.groups {
		if r.faults.lost[g.name] || r.faults.lost[forms[0].name] {
			r.file.groups[g] = append(forms, Form{})
		}
	}
}

// Skip leaves all that is inside the node in hand unknown.
func (r *Reader) Skip() { r.skip = true }

// Source returns the file as it is written.
func (r *Reader) Source() []byte { return r.text }

// Owner returns the name and the node of the innermost open scope. At the top level
// the name is empty and the node is absent.
func (r *Reader) Owner() (string, syntax.Node) { return r.scope.name, r.scope.node }

// InType reports whether the innermost open scope is one that [Reader.Type] opened.
func (r *Reader) InType() bool { return r.scope.declared != nil }

// Open makes name the owner of what is defined inside n, the node in hand.
func (r *Reader) Open(n syntax.Node, name string) { r.scope = &scope{node: n, name: name} }

// Type records that n, the node in hand, declares a type.
func (r *Reader) Type(n, name syntax.Node, t Type) {
	r.scope = &scope{node: n, name: Name(name), declared: &t}
	if name.Exists() {
		r.file.definitions[nameStart(name)] = definition{group: group{name: r.scope.name}, mayOverload: r.rules.Overloads}
	}
	if t.Generated {
		r.UnknownConstructor()
	}
}

// Function records that n, the node in hand, defines a function or a method. All of n
// that comes before body must be free of syntax errors, or the form is not known.
func (r *Reader) Function(n, name, body syntax.Node, f Form) {
	r.FunctionOf(r.scope.name, n, name, body, f)
}

// FunctionOf is [Reader.Function] for a method that is written outside its type.
func (r *Reader) FunctionOf(owner string, n, name, body syntax.Node, f Form) {
	f.name, f.owner = Name(name), owner
	r.define(nameStart(name), group{owner, f.name}, r.checked(n, body, f))
	r.Open(n, f.name)
}

// Constructor is [Reader.Function] for a constructor of the open type. Its name, which
// may be a keyword with no node, starts at an offset.
func (r *Reader) Constructor(n syntax.Node, name string, offset int, body syntax.Node, f Form) {
	r.scope.hasConstructor = true
	r.ConstructorOf(r.scope.name, n, name, offset, body, f)
}

// ConstructorOf is [Reader.Constructor] for one that is written outside its type.
func (r *Reader) ConstructorOf(owner string, n syntax.Node, name string, offset int, body syntax.Node, f Form) {
	f.name, f.owner, f.constructs = name, owner, true
	r.define(offset, group{name: owner}, r.checked(n, body, f))
	r.Open(n, name)
}

// PrimaryConstructor records the constructor that n, a part of the open type's own
// declaration, gives it. name is the type's.
func (r *Reader) PrimaryConstructor(n, name syntax.Node, f Form) {
	r.scope.hasConstructor = true
	f.name, f.owner, f.constructs = r.scope.name, r.scope.name, true
	r.define(nameStart(name), group{name: f.owner}, r.checked(n, n.Absent(), f))
}

// ImplicitConstructor gives the open type a constructor that is not written.
func (r *Reader) ImplicitConstructor(f Form) { r.ImplicitConstructorOf(r.scope.name, f) }

// ImplicitConstructorOf is [Reader.ImplicitConstructor] for a type that is not open.
func (r *Reader) ImplicitConstructorOf(owner string, f Form) {
	f.rules, f.name, f.owner, f.constructs = r.rules, owner, owner, true
	r.add(group{name: owner}, f)
}

// UnknownConstructor notes that a call of the open type may take any form.
func (r *Reader) UnknownConstructor() { r.add(group{name: r.scope.name}, Form{}) }

// UnknownFunction notes that a call of a name in the open scope may take any form.
func (r *Reader) UnknownFunction(name string) { r.add(group{r.scope.name, name}, Form{}) }

// Imported notes that the file brings in a name, whose forms then stand beside those of
// any definition that the file gives the same name.
func (r *Reader) Imported(name string) { r.faults.lost[name] = true }

func (r *Reader) add(g group, f Form) { r.file.groups[g] = append(r.file.groups[g], f) }

func (r *Reader) define(offset int, g group, f Form) {
	r.file.definitions[offset] = definition{group: g, own: Forms{f}, mayOverload: r.rules.Overloads}
	if !f.Hidden {
		r.add(g, f)
	}
}

// checked completes a form, or returns the unknown one if n's head has a syntax error.
func (r *Reader) checked(n, body syntax.Node, f Form) Form {
	end := n.End()
	if body.Exists() {
		end = body.Start()
	}
	if !r.faults.noneIn(n.Start(), end) || !body.Exists() && n.Next().IsError() {
		return Form{Prototype: f.Prototype}
	}
	f.rules, f.inConcreteType = r.rules, r.InType() && !r.scope.declared.Abstract
	// What could not be parsed just before it may be an attribute or a modifier.
	f.Uncertain = f.Uncertain || n.Previous().IsError()
	return f
}

// Call records that n calls a name.
func (r *Reader) Call(n, name syntax.Node, c Call) {
	if name.Exists() {
		c.name = Name(name)
		r.CallAt(n, nameStart(name), c)
	}
}

// CallAt is [Reader.Call] for a name that has no node, such as the keyword "super".
func (r *Reader) CallAt(n syntax.Node, offset int, c Call) {
	if r.faults.noneIn(offset, n.End()) && !n.Next().IsError() && !n.Previous().IsError() {
		c.rules = r.rules
		r.file.calls[offset] = &c
	}
}
