package missed

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"

	"sextant/index"
)

// askGo type-checks the module with its tests, for this platform and without cgo.
func askGo(ctx context.Context, s *index.Snapshot, _ Options) ([]*Definition, error) {
	root, fset := s.Root().Dir, token.NewFileSet()
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.LoadSyntax, Tests: true, Context: ctx, Dir: root, Env: append(os.Environ(), "CGO_ENABLED=0"), Fset: fset,
	}, "./...")
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("the packages do not compile")
	}
	place := func(pos token.Pos) (string, token.Position) {
		at := fset.Position(pos)
		path, _ := filepath.Rel(root, at.Filename)
		return filepath.ToSlash(path), at
	}
	// A package is checked once with its tests and once without, so objects go by position.
	found := map[token.Position]*Definition{}
	for _, p := range loaded {
		for _, file := range p.Syntax {
			called := map[ast.Expr]bool{}
			for n := range ast.Preorder(file) {
				if call, ok := n.(*ast.CallExpr); ok {
					called[call.Fun] = true
				} else if selector, ok := n.(*ast.SelectorExpr); ok {
					called[selector.Sel] = called[selector]
				} else if name, ok := n.(*ast.Ident); ok && goKind(p.TypesInfo.Uses[name]) != "" {
					object := p.TypesInfo.Uses[name]
					home, at := place(object.Pos())
					user, use := place(name.Pos())
					if !filepath.IsLocal(home) || !filepath.IsLocal(user) {
						continue
					}
					if found[at] == nil {
						found[at] = &Definition{Path: home, Name: name.Name, Line: at.Line, Column: at.Column - 1, Kind: goKind(object)}
					}
					found[at].addUse(user, use.Line, called[name])
				}
			}
		}
	}
	return slices.Collect(maps.Values(found)), nil
}

func goKind(object types.Object) Kind {
	switch object := object.(type) {
	case *types.TypeName:
		return Type
	case *types.Func:
		return Function
	case *types.Var:
		if object.IsField() && !object.Embedded() {
			return Field
		}
	}
	return ""
}
