package main

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// name returns a package member's qualified name, and imports its package.
func (p *program) name(obj types.Object) string {
	pkg := obj.Pkg()
	if pkg == nil {
		return obj.Name()
	}
	local := pkg.Name()
	for n := 2; p.imports[local] != "" && p.imports[local] != pkg.Path(); n++ {
		local = pkg.Name() + strconv.Itoa(n)
	}
	p.imports[local] = pkg.Path()
	return local + "." + obj.Name()
}

// unspellable stands in the spelling of a type for a part that another module
// cannot write: an internal or unexported type that has no exported alias.
const unspellable = "?"

// spell returns t as another module would write it, if it can.
func (p *program) spell(t types.Type) (string, bool) {
	text := p.spelling(t)
	return text, !strings.Contains(text, unspellable)
}

// spelling differs from [types.TypeString] in that it writes an array's length
// as its constant, and an internal type as its exported alias.
func (p *program) spelling(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		obj := t.Obj()
		if alias := p.aliases[t]; alias != nil {
			return p.name(alias)
		} else if obj.Pkg() != nil && !importable(obj) {
			return unspellable
		}
		var args []string
		for arg := range t.TypeArgs().Types() {
			args = append(args, p.spelling(arg))
		}
		return p.name(obj) + bracketed(args)
	case *types.Pointer:
		return "*" + p.spelling(t.Elem())
	case *types.Slice:
		return "[]" + p.spelling(t.Elem())
	case *types.Array:
		if count := p.counts[t]; count != nil {
			return "[" + p.name(count) + "]" + p.spelling(t.Elem())
		}
		return fmt.Sprintf("[%d]%s", t.Len(), p.spelling(t.Elem()))
	case *types.Map:
		return "map[" + p.spelling(t.Key()) + "]" + p.spelling(t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + p.spelling(t.Elem())
	case *types.Signature:
		return "func" + p.signature(t)
	case *types.Interface:
		if t.Empty() {
			return "any"
		} else if !t.IsMethodSet() {
			return t.String()
		}
		var methods []string
		for m := range t.Methods() {
			if !m.Exported() {
				return unspellable
			}
			methods = append(methods, m.Name()+p.signature(m.Signature()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	case *types.Struct:
		if slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !f.Exported() }) {
			return unspellable
		}
		return types.TypeString(t, (*types.Package).Name)
	default:
		return t.String()
	}
}

// signature spells the parameters and results of a function.
func (p *program) signature(sig *types.Signature) string {
	var params, results []string
	for v := range sig.Params().Variables() {
		params = append(params, p.spelling(v.Type()))
	}
	if sig.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	for v := range sig.Results().Variables() {
		results = append(results, p.spelling(v.Type()))
	}
	return "(" + strings.Join(params, ", ") + ") (" + strings.Join(results, ", ") + ")"
}

// typeParams returns the declaration of an object's type parameters, and the
// list that passes them on. Both are empty if it is not generic.
func (p *program) typeParams(obj types.Object) (declared, passed string) {
	generic, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList })
	if _, isVar := obj.(*types.Var); !ok || isVar {
		return "", ""
	}
	var declarations, names []string
	for param := range generic.TypeParams().TypeParams() {
		names = append(names, param.Obj().Name())
		declarations = append(declarations, param.Obj().Name()+" "+p.spelling(param.Constraint()))
	}
	return bracketed(declarations), bracketed(names)
}

func bracketed(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return "[" + strings.Join(list, ", ") + "]"
}
