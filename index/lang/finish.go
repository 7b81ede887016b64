package lang

import (
	"bytes"
	"slices"
	"strings"
)

// facts puts what was gathered into its stored form.
func (x *extractor) facts() Facts {
	numberLines(x.text, x.defs)
	x.gatherUses()
	keys := x.keys()
	return Facts{Defs: x.defs, Links: encodeLinks(&x.header, x.compactBody()), Keys: keys, Incomplete: x.incomplete}
}

// numberLines sets the lines of defs, which are ordered by Start.
func numberLines(text []byte, defs []Def) {
	offset, line := 0, 1
	for i := range defs {
		d := &defs[i]
		if d.Start < offset {
			offset, line = 0, 1
		}
		line += bytes.Count(text[offset:d.Start], newline)
		offset = d.Start
		d.End = max(d.End, d.NameStart)
		d.StartLine = line
		d.Line = line + bytes.Count(text[d.Start:d.NameStart], newline)
		d.EndLine = d.Line + bytes.Count(text[d.NameStart:d.End], newline)
	}
}

// gatherUses fills Header.Uses, leaving out what the file itself explains.
func (x *extractor) gatherUses() {
	if x.grammar.use == nil {
		return
	}
	own := make(map[string]bool, len(x.defs))
	for _, d := range x.defs {
		if d.Kind.IsType() || d.Owner == "" {
			own[d.Name] = true
		}
	}
	seen := map[Import]bool{}
	var path []string
	for _, u := range x.uses {
		if !x.useIndex[u] {
			continue
		}
		path = path[:0]
		e := x.body.Exprs[u.path]
		for ; e.Op == OpMember; e = x.body.Exprs[e.X] {
			path = append(path, x.body.Names[e.N])
		}
		if !e.Op.isNamed() || own[x.body.Names[e.N]] {
			continue
		}
		path = append(path, x.body.Names[e.N])
		slices.Reverse(path)
		kept := x.grammar.use(path)
		if len(kept) == 0 {
			continue
		}
		imp := Import{Path: strings.Join(kept, "."), Alias: kept[len(kept)-1], Scope: u.space}
		if !seen[imp] {
			x.header.Uses, seen[imp] = append(x.header.Uses, imp), true
		}
	}
}

func (x *extractor) keys() []string {
	var keys []string
	add := func(key string) { keys = append(keys, key) }
	for _, c := range x.body.Calls {
		if name := x.body.LastName(c.Callee); name != "" {
			add(CallKey(strings.TrimSuffix(name, MacroMark)))
		}
	}
	for _, b := range x.body.Bases {
		if name := x.body.LastName(b.Base); name != "" {
			add(CallKey(name))
		}
		if name := x.body.LastName(b.Type); name != "" {
			add(ExtensionKey(name))
		}
	}
	for _, s := range x.signatures {
		if name := x.body.LastName(s.Receiver); name != "" {
			add(ExtensionKey(name))
			if x.language.Scoping.ExtensionMethods {
				add(ExtensionMethodKey(x.defs[s.Def].Name))
			}
		}
	}
	for _, imp := range x.header.Imports {
		if imp.Has(Global) {
			add(globalKey)
		}
		if name := imp.Original(); imp.Alias != "" && imp.Alias != name && !imp.Has(Quiet|NamedByTarget) {
			add(renameKey(name))
		}
	}
	if x.grammar.keys != nil {
		x.grammar.keys(x, add)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// compactBody returns the Body without the expressions and names that nothing
// refers to, which are most of them.
func (x *extractor) compactBody() *Body {
	out := &Body{Exprs: []Expr{{}}, Calls: x.body.Calls, Bases: x.body.Bases, Fields: x.body.Fields}
	exprIDs := make([]ExprID, len(x.body.Exprs))
	nameIDs := make([]int32, len(x.body.Names))
	var keep func(id ExprID) ExprID
	keep = func(id ExprID) ExprID {
		if id == Unknown || exprIDs[id] != Unknown {
			return exprIDs[id]
		}
		e := x.body.Exprs[id]
		e.X = keep(e.X)
		switch e.Op {
		case OpPair:
			e.N = int32(keep(ExprID(e.N)))
		case OpName, OpTypeName, OpMember:
			if nameIDs[e.N] == 0 {
				out.Names = append(out.Names, x.body.Names[e.N])
				nameIDs[e.N] = int32(len(out.Names))
			}
			e.N = nameIDs[e.N] - 1
		}
		exprIDs[id] = ExprID(len(out.Exprs))
		out.Exprs = append(out.Exprs, e)
		return exprIDs[id]
	}
	for i := range out.Calls {
		out.Calls[i].Callee = keep(out.Calls[i].Callee)
	}
	for i, b := range out.Bases {
		out.Bases[i] = Base{b.Scope, keep(b.Type), keep(b.Base)}
	}
	for i := range out.Fields {
		out.Fields[i].Type = keep(out.Fields[i].Type)
	}
	for _, s := range x.signatures {
		if !x.grammar.untyped && s != (Signature{Def: s.Def}) {
			s.Type, s.Receiver = keep(s.Type), keep(s.Receiver)
			out.Signatures = append(out.Signatures, s)
		}
	}
	return out
}
