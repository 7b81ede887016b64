package extract

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// finish puts what was gathered into its stored form.
func (x *Extractor) finish(r rule.Keyed) facts.Facts {
	facts.NumberLines(x.Text, x.Defs)
	if x.incomplete != "" {
		x.Header.Faults++
	}
	fields := x.finishFields()
	x.gatherUses()
	x.gatherAmbientUses()
	keys := x.keys(r)
	body, mentions := x.compactBody()
	return facts.Facts{Defs: x.Defs, Fields: fields, Links: facts.EncodeLinks(&x.Header, body, mentions), Keys: keys, Incomplete: x.incomplete}
}

// gatherUses fills Header.Uses. It leaves out the paths that start with a name which
// the file itself defines.
func (x *Extractor) gatherUses() {
	if x.table.Use == nil {
		return
	}
	own := make(map[string]bool, len(x.Defs))
	for _, d := range x.Defs {
		if d.Kind.IsType() || d.Owner == "" || x.table.MembersHideUses {
			own[d.Name] = true
		}
	}
	for _, f := range x.fields {
		own[f.name] = own[f.name] || x.table.MembersHideUses
	}
	seen := map[facts.Import]bool{}
	var path []string
	for _, u := range x.uses {
		if !x.useIndex[u] {
			continue
		}
		path = path[:0]
		e := x.Body.Exprs[u.path]
		for ; e.Op == facts.OpMember; e = x.Body.Exprs[e.X] {
			path = append(path, x.Body.Names[e.N])
		}
		if !facts.IsNamed(e.Op) || own[x.Body.Names[e.N]] {
			continue
		}
		path = append(path, x.Body.Names[e.N])
		slices.Reverse(path)
		kept := x.table.Use(path)
		if len(kept) == 0 {
			continue
		}
		imp := facts.Import{Path: strings.Join(kept, "."), Alias: kept[len(kept)-1], Scope: u.space}
		if !seen[imp] {
			x.Header.Uses, seen[imp] = append(x.Header.Uses, imp), true
		}
	}
}

// keys returns the keys under which the index lists the file: those that the graph
// needs in every language, and those that r adds.
func (x *Extractor) keys(r rule.Keyed) []string {
	var keys []string
	add := func(key string) { keys = append(keys, key) }
	for _, c := range x.Body.Calls {
		if name := x.scoping.Word(x.Body.LastName(c.Callee)); name != "" {
			add(facts.CallKey(name))
		}
	}
	for _, m := range x.mentions {
		// The file is already listed under the words of its text, so only a name that the
		// text does not spell needs a key.
		name := x.scoping.Word(x.Body.LastName(m.Expr))
		if rest := x.Text[min(int(m.Offset), len(x.Text)):]; len(rest) < len(name) || string(rest[:len(name)]) != name {
			add(facts.CallKey(name))
		}
	}
	for _, b := range x.Body.Bases {
		if name := x.Body.LastName(b.Base); name != "" {
			add(facts.CallKey(name))
		}
		if name := x.Body.LastName(b.Type); name != "" {
			add(facts.ExtensionKey(name))
		}
	}
	for _, s := range x.signatures {
		if name := x.Body.LastName(s.Receiver); name != "" {
			add(facts.ExtensionKey(name))
		}
		if s.Receiver != facts.Unknown && x.scoping.Hooks.Extensions != nil {
			add(facts.ExtensionMethodKey(x.Defs[s.Def].Name))
		}
	}
	for _, imp := range x.Header.Imports {
		if imp.Has(facts.Global) {
			add(facts.GlobalKey)
		}
		if name := imp.Original(); imp.Alias != "" && imp.Alias != name && !imp.Has(facts.Quiet|facts.NamedByTarget) {
			add(facts.RenameKey(name))
		}
	}
	x.ambientKeys(add)
	r.Keys(&x.Header, x.Defs, add)
	slices.Sort(keys)
	return slices.Compact(keys)
}

// compactBody returns the Body and the Mentions, without the expressions and names
// that neither refers to.
func (x *Extractor) compactBody() (*facts.Body, *facts.Mentions) {
	out := &facts.Body{
		Names: make([]string, 0, len(x.Body.Names)), Exprs: make([]facts.Expr, 1, len(x.Body.Exprs)),
		Calls: x.Body.Calls, Bases: x.Body.Bases, FieldSignatures: x.Body.FieldSignatures,
	}
	exprIDs := make([]facts.ExprID, len(x.Body.Exprs))
	nameIDs := make([]int32, len(x.Body.Names))
	var keep func(id facts.ExprID) facts.ExprID
	keep = func(id facts.ExprID) facts.ExprID {
		if id == facts.Unknown || exprIDs[id] != facts.Unknown {
			return exprIDs[id]
		}
		e := x.Body.Exprs[id]
		e.X = keep(e.X)
		switch e.Op {
		case facts.OpPair, facts.OpBoth, facts.OpElse, facts.OpFunc:
			e.N = int32(keep(facts.ExprID(e.N)))
		case facts.OpName, facts.OpTypeName, facts.OpAmbient, facts.OpMember, facts.OpEntry:
			if nameIDs[e.N] == 0 {
				out.Names = append(out.Names, x.Body.Names[e.N])
				nameIDs[e.N] = int32(len(out.Names))
			}
			e.N = nameIDs[e.N] - 1
		}
		exprIDs[id] = facts.ExprID(len(out.Exprs))
		out.Exprs = append(out.Exprs, e)
		return exprIDs[id]
	}
	for i := range out.Calls {
		out.Calls[i].Callee = keep(out.Calls[i].Callee)
	}
	for i, b := range out.Bases {
		out.Bases[i] = facts.Base{Scope: b.Scope, Type: keep(b.Type), Base: keep(b.Base)}
	}
	for i, s := range out.FieldSignatures {
		out.FieldSignatures[i].Type = keep(s.Type)
	}
	for _, s := range x.signatures {
		if s != (facts.Signature{Def: s.Def}) {
			s.Type, s.Parameters, s.Receiver = keep(s.Type), keep(s.Parameters), keep(s.Receiver)
			out.Signatures = append(out.Signatures, s)
		}
	}
	body := *out
	mentions := x.sortedMentions()
	for i := range mentions {
		mentions[i].Expr = keep(mentions[i].Expr)
	}
	return &body, &facts.Mentions{Names: out.Names, Exprs: out.Exprs, List: mentions}
}
