package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"sextant/engine/eval"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A goCheck holds the files that both the index and the Go build have.
type goCheck struct {
	s     *index.Snapshot
	fset  *token.FileSet
	root  string
	files []goFile
	// nameless holds where the fields are that no named type leads to, which are no nodes.
	nameless map[token.Pos]bool
}

type goFile struct {
	id     index.FileID
	pkg    *packages.Package
	syntax *ast.File
}

func checkGo(s *index.Snapshot, _ []string) error {
	c, err := newGoCheck(s)
	if err != nil {
		return err
	}
	c.checkImports()
	c.checkCalls()
	return c.checkDefinitions()
}

func newGoCheck(s *index.Snapshot) (*goCheck, error) {
	c := &goCheck{s: s, fset: token.NewFileSet(), root: s.Root().Dir, nameless: map[token.Pos]bool{}}
	own, err := loadGo(c.root, c.fset)
	if err != nil {
		return nil, err
	}
	byPath := map[string]goFile{}
	for _, p := range own {
		for _, syntax := range p.Syntax {
			if id, ok := c.fileAt(syntax.Pos()); ok {
				byPath[s.Path(id)] = goFile{id, p, syntax}
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		c.files = append(c.files, byPath[path])
		c.noteNamelessFields(byPath[path].syntax)
	}
	return c, nil
}

func (c *goCheck) noteNamelessFields(file *ast.File) {
	named := map[ast.Expr]bool{}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.TypeSpec:
			named[n.Type] = true
		case *ast.StructType:
			for _, field := range n.Fields.List {
				named[field.Type] = named[n]
				for _, name := range field.Names {
					c.nameless[name.Pos()] = !named[n]
				}
			}
		}
	}
}

// loadGo type-checks the packages under dir from source, with their tests, for
// this platform and without cgo.
func loadGo(dir string, fset *token.FileSet) ([]*packages.Package, error) {
	own, err := packages.Load(&packages.Config{
		Mode: packages.LoadAllSyntax, Tests: true,
		Dir: dir, Env: append(os.Environ(), "CGO_ENABLED=0"), Fset: fset,
	}, "./...")
	if err == nil && packages.PrintErrors(own) > 0 {
		err = errors.New("the packages do not compile")
	}
	return own, err
}

func (c *goCheck) relative(path string) string {
	relative, _ := filepath.Rel(c.root, path)
	return filepath.ToSlash(relative)
}

func (c *goCheck) fileAt(pos token.Pos) (index.FileID, bool) {
	if !pos.IsValid() {
		return 0, false
	}
	return c.s.Lookup(c.relative(c.fset.File(pos).Name()))
}

func (c *goCheck) offset(pos token.Pos) int { return c.fset.File(pos).Offset(pos) }

// site names a declaration by the place of its name.
func (c *goCheck) site(f index.FileID, offset int, name string) string {
	return fmt.Sprintf("%s:%s@%d", c.s.Path(f), name, offset)
}

func (c *goCheck) siteOfRef(ref index.DefRef) string {
	if ref.Def < 0 {
		return c.s.Path(ref.File)
	}
	d := c.s.AllDefs(ref.File)[ref.Def]
	return c.site(ref.File, d.NameStart, d.Name)
}

// siteOfObject returns the site of an object that is one of the workspace's
// nodes: a function, a method, a named type, a field, or a package's variable or constant.
func (c *goCheck) siteOfObject(object types.Object) (string, bool) {
	switch object := object.(type) {
	case *types.Func:
	case *types.TypeName:
		if _, isParameter := object.Type().(*types.TypeParam); isParameter {
			return "", false
		}
	case *types.Var, *types.Const:
		if object.Pkg() == nil || object.Parent() != object.Pkg().Scope() && !isField(object) || object.Name() == "_" || c.nameless[object.Pos()] {
			return "", false
		}
	default:
		return "", false
	}
	f, ok := c.fileAt(object.Pos())
	if !ok {
		return "", false
	}
	return c.site(f, c.offset(object.Pos()), object.Name()), true
}

func isField(object types.Object) bool {
	v, ok := object.(*types.Var)
	return ok && v.IsField()
}

// checkImports compares edges from a file to another package's folder.
func (c *goCheck) checkImports() {
	got, want := edgeSet{}, edgeSet{}
	for _, f := range c.files {
		from := c.s.Path(f.id)
		add := func(edges edgeSet, dir string) {
			if dir != lang.Dir(from) && !strings.HasPrefix(dir, "../") {
				edges.add(from, dir+"/")
			}
		}
		for _, spec := range f.syntax.Imports {
			dir := c.relative(f.pkg.Imports[strings.Trim(spec.Path.Value, "\"`")].Dir)
			add(want, lang.Dir(strings.TrimPrefix(dir+"/", "./")))
		}
		for _, to := range graph.Of(c.s).Imports(f.id) {
			add(got, lang.Dir(c.s.Path(to)))
		}
	}
	compare(fmt.Sprintf("imports of %d files", len(c.files)), got, want)
}

// checkCalls compares edges from a function to a node that it calls by name.
func (c *goCheck) checkCalls() {
	got, want := edgeSet{}, edgeSet{}
	for _, f := range c.files {
		for i, d := range c.s.Defs(f.id) {
			if ref := (index.DefRef{File: f.id, Def: i}); d.Kind.IsFunc() && d.Parent < 0 {
				for _, e := range graph.Of(c.s).Dependencies(ref, graph.Calls) {
					got.add(c.siteOfRef(ref), c.siteOfRef(e.To))
				}
			}
		}
		for _, declaration := range f.syntax.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok {
				continue
			}
			for n := range ast.Preorder(function) {
				if call, ok := n.(*ast.CallExpr); ok {
					object := f.pkg.TypesInfo.Uses[calledName(call.Fun)]
					_, isConversion := object.(*types.TypeName)
					if to, ok := c.siteOfObject(object); ok && !isConversion && !isField(object) {
						want.add(c.site(f.id, c.offset(function.Name.Pos()), function.Name.Name), to)
					}
				}
			}
		}
	}
	compare("calls", got, want)
}

func calledName(callee ast.Expr) *ast.Ident {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.IndexExpr:
		return calledName(callee.X)
	case *ast.IndexListExpr:
		return calledName(callee.X)
	}
	return nil
}

func identifiers(file *ast.File) iter.Seq[*ast.Ident] {
	return func(yield func(*ast.Ident) bool) {
		for n := range ast.Preorder(file) {
			if name, ok := n.(*ast.Ident); ok && !yield(name) {
				return
			}
		}
	}
}

// sampleSize is how many identifiers are asked about. It was chosen by eye.
const sampleSize = 1000

// checkDefinitions asks what the server would answer for a sample of all
// identifiers. An answer is right only if all of its locations are.
func (c *goCheck) checkDefinitions() error {
	type identifier struct {
		file goFile
		name *ast.Ident
	}
	var all []identifier
	for _, f := range c.files {
		for name := range identifiers(f.syntax) {
			all = append(all, identifier{f, name})
		}
	}
	sample := shuffled(all)[:min(sampleSize, len(all))]

	var wrong, unanswered []string
	nodes, right := 0, 0
	for _, id := range sample {
		text, err := c.s.Text(id.file.id)
		if err != nil {
			return err
		}
		object, used := id.file.pkg.TypesInfo.Uses[id.name]
		if !used {
			object = id.file.pkg.TypesInfo.Defs[id.name]
		}
		want, isNode := c.siteOfObject(object)
		var got []string
		for _, target := range eval.DefinitionAt(c.s, id.file.id, text, c.offset(id.name.Pos())).Targets {
			got = append(got, c.siteOfRef(target))
		}
		if isNode {
			nodes++
		}
		switch example := fmt.Sprintf("%s:%d: %s gives %v", c.s.Path(id.file.id), c.fset.Position(id.name.Pos()).Line, id.name, got); {
		case slices.Equal(got, []string{want}):
			right++
		case got != nil:
			wrong = append(wrong, example)
		case isNode:
			unanswered = append(unanswered, example)
		}
	}
	fmt.Printf("definitions: contradicted %s, right for names of nodes %s\n", share(len(wrong), len(sample)), share(right, nodes))
	list("contradicted", wrong)
	list("unanswered", unanswered)
	return nil
}
