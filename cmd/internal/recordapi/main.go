// Recordapi writes a Go file that uses every exported name of the module in the
// current folder, with its present type. The file is never run: it stops
// compiling when a later change would break a program that uses the module.
//
//	go run ./cmd/internal/recordapi FILE
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: recordapi FILE")
	}
	source, err := record(".")
	if err == nil {
		err = os.WriteFile(os.Args[1], source, 0o666)
	}
	if err != nil {
		log.Fatalf("recordapi: %v", err)
	}
}

// record returns the file for the module in dir.
func record(dir string) ([]byte, error) {
	const mode = packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	all, err := packages.Load(&packages.Config{Dir: dir, Mode: mode}, "./...")
	if err != nil {
		return nil, err
	}
	p := newProgram()
	var exported []types.Object
	for _, pkg := range all {
		if len(pkg.Errors) > 0 {
			return nil, fmt.Errorf("%s: %w", pkg.PkgPath, pkg.Errors[0])
		}
		p.noteCounts(pkg.TypesInfo)
		for _, name := range pkg.Types.Scope().Names() {
			if obj := pkg.Types.Scope().Lookup(name); importable(obj) {
				exported = append(exported, obj)
			}
		}
	}
	if len(exported) == 0 {
		return nil, errors.New("the module exports nothing")
	}
	return p.write(exported)
}

// importable reports whether another module can refer to a package's member.
func importable(obj types.Object) bool {
	pkg := obj.Pkg()
	return obj.Exported() && pkg.Name() != "main" && !slices.Contains(strings.Split(pkg.Path(), "/"), "internal")
}

// noteCounts finds the arrays whose length is written as an exported constant.
func (p *program) noteCounts(info *types.Info) {
	for expr, typed := range info.Types {
		syntax, ok := expr.(*ast.ArrayType)
		if !ok {
			continue
		}
		name, _ := syntax.Len.(*ast.Ident)
		if qualified, ok := syntax.Len.(*ast.SelectorExpr); ok {
			name = qualified.Sel
		}
		if count, ok := info.Uses[name].(*types.Const); ok && importable(count) {
			p.counts[typed.Type] = count
		}
	}
}
