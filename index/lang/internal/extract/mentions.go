package extract

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file records where names are written. Handlers need do nothing for it:
// every name that is evaluated passes through Found.

// Found records that a name evaluates to value. The name becomes a use of whatever the
// graph binds value to, and a cursor on the name leads there.
func (x *Extractor) Found(name syntax.Node, value facts.ExprID) {
	x.probeAt(name, value)
	if name.Exists() {
		x.Mention(name.Start(), value)
	}
}

// Mention notes a use of value by a name that has no node of its own, such as one
// in a string.
func (x *Extractor) Mention(offset int, value facts.ExprID) {
	if x.unexplained != nil {
		x.evaluated = append(x.evaluated, offset)
	}
	if op := x.Body.Exprs[value].Op; facts.IsNamed(op) || op == facts.OpDef {
		x.addMention(facts.Mention{Offset: int32(offset), Expr: value})
	}
}

func (x *Extractor) addMention(m facts.Mention) {
	m.Scope = x.scope()
	x.mentions = append(x.mentions, m)
	for len(x.lastMention) <= int(m.Expr) {
		x.lastMention = append(x.lastMention, 0)
	}
	x.lastMention[m.Expr] = int32(len(x.mentions))
}

// giveRole sets the role of the newest mention of value. If there is none, because a
// handler built the value itself, it adds one at the node that is being visited.
func (x *Extractor) giveRole(value facts.ExprID, role facts.Role, n int) {
	if int(value) < len(x.lastMention) && x.lastMention[value] > 0 {
		m := &x.mentions[x.lastMention[value]-1]
		// A base may be evaluated before the type that it belongs to is open.
		if m.Role <= facts.Passed && (m.Scope == x.scope() || role == facts.Extended) {
			m.Role, m.N = role, int32(n)
			return
		}
	}
	if role > facts.Passed {
		x.addMention(facts.Mention{Offset: int32(x.visiting), Expr: value, Role: role, N: int32(n)})
	}
}

// MethodValue makes h the handler of a name that may mean a method although it is
// not called, as "A::b" does. It matters only with [rule.Scoping.FieldsApart].
func MethodValue(h Handler) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		value := h(x, n)
		x.PassMethod(value)
		return value
	}
}

// PassMethod is MethodValue for a name that has just been evaluated to value.
func (x *Extractor) PassMethod(value facts.ExprID) { x.giveRole(value, facts.Passed, 0) }

// Redeclaration handles the name in a prototype or an overload's signature. It
// leads to the definition, but is no use of it.
func Redeclaration(x *Extractor, name syntax.Node) facts.ExprID {
	if x.Label(name); name.Contains(x.Cursor) {
		return Identifier(x, name)
	}
	return facts.Unknown
}

// An importedName is a name in an import that has not been added yet.
type importedName struct {
	offset int
	path   string
}

// mentionImport records mentions for the newest import: one for its last name, and one
// for each type earlier in its path. A name with a capital is taken for a type.
func (x *Extractor) mentionImport() {
	index := len(x.Header.Imports) - 1
	path, value := x.Header.Imports[index].Path, x.Expr(facts.OpImport, facts.Unknown, int32(index))
	last := facts.Mention{Offset: int32(x.visiting), Expr: value, Role: facts.Imported}
	named := false
	for _, name := range x.importedNames {
		switch rest, ok := strings.CutPrefix(path, name.path); {
		case rest == "" && ok && (!named || path == ""):
			last.Offset, named = int32(name.offset), true
		case ok && strings.HasPrefix(rest, ".") && facts.StartsUpper(facts.LastName(name.path)):
			x.addMention(facts.Mention{Offset: int32(name.offset), Expr: value, Role: facts.Imported, N: int32(strings.Count(rest, "."))})
		}
	}
	if named || x.Header.Imports[index].Module != "" { // otherwise it only exports one of the file's own names
		x.addMention(last)
	}
	x.importedNames = x.importedNames[:0]
}

// sortedMentions returns the mentions by offset. If a name was visited twice, its more
// specific role is kept.
func (x *Extractor) sortedMentions() []facts.Mention {
	slices.SortStableFunc(x.mentions, func(a, b facts.Mention) int {
		if a.Offset != b.Offset {
			return cmp.Compare(a.Offset, b.Offset)
		}
		return cmp.Or(cmp.Compare(a.Expr, b.Expr), cmp.Compare(b.Role, a.Role))
	})
	return slices.CompactFunc(x.mentions, func(a, b facts.Mention) bool {
		return a.Offset == b.Offset && a.Expr == b.Expr && (min(a.Role, b.Role) <= facts.Passed || a == b)
	})
}
