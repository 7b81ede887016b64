package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A goPackage is what go list says of a package, and what go/types makes of it.
type goPackage struct {
	ImportPath, Dir, ForTest, Name string
	GoFiles, Imports               []string
	ImportMap                      map[string]string
	DepOnly                        bool

	types  *types.Package
	info   *types.Info
	syntax []*ast.File
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// loadGo type-checks the packages under dir from source, with their tests, for
// this platform and without cgo. It returns them, and all packages by path.
func loadGo(dir string, fset *token.FileSet) (own []*goPackage, all map[string]*goPackage, err error) {
	list := exec.Command("go", "list", "-deps", "-test", "-json", "./...")
	list.Dir, list.Env, list.Stderr = dir, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	output, err := list.Output()
	if err != nil {
		return nil, nil, fmt.Errorf("go list: %w", err)
	}
	all = map[string]*goPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); { // dependencies come first
		p := new(goPackage)
		if err := decoder.Decode(p); err != nil {
			return nil, nil, err
		}
		if p.Name == "main" && strings.HasSuffix(p.ImportPath, ".test") {
			continue // written by go test
		}
		if err := p.check(fset, all); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", p.ImportPath, err)
		}
		if all[p.ImportPath] = p; !p.DepOnly {
			own = append(own, p)
		}
	}
	return own, all, nil
}

// imported returns the package that an import path means in p.
func (p *goPackage) imported(all map[string]*goPackage, path string) *goPackage {
	if mapped, ok := p.ImportMap[path]; ok {
		path = mapped
	}
	return all[path]
}

func (p *goPackage) check(fset *token.FileSet, all map[string]*goPackage) (err error) {
	if p.ImportPath == "unsafe" {
		p.types = types.Unsafe
		return nil
	}
	var syntax []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(fset, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		syntax = append(syntax, file)
	}
	if !p.DepOnly {
		p.syntax = syntax
		p.info = &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	}
	config := types.Config{
		IgnoreFuncBodies: p.DepOnly,
		Importer:         importerFunc(func(path string) (*types.Package, error) { return p.imported(all, path).types, nil }),
	}
	p.types, err = config.Check(p.ImportPath, fset, syntax, p.info)
	return err
}
