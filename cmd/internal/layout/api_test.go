package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
)

// public are the packages that a program which uses Sextant may import.
var public = []string{"engine/session", "engine/answer", "engine/config"}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

func isUnder(file string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(file+"/", folder+"/") })
}

// eachFile visits the syntax of each file under some folders, tests aside.
func eachFile(t *testing.T, visit func(name string, file *ast.File), folders ...string) {
	t.Helper()
	visited := false
	for name := range importsByFile(t) {
		if isTest(name) || !isUnder(name, folders...) {
			continue
		}
		source, err := fs.ReadFile(repository, name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		visit(name, file)
		visited = true
	}
	if !visited {
		t.Fatalf("there is no Go file under %q", folders)
	}
}

func TestEngineHasOnlyItsPublicPackagesOutsideInternal(t *testing.T) {
	for file := range importsByFile(t) {
		folder := path.Dir(file)
		if isUnder(file, "engine") && !isUnder(file, "engine/internal") && !slices.Contains(public, folder) && folder != "engine/eval" {
			t.Errorf("%s belongs under engine/internal", file)
		}
	}
}

func TestFrontEndsImportOnlyThePublicPackages(t *testing.T) {
	for file, imports := range importsByFile(t) {
		for _, imported := range imports {
			isFrontEnd := isUnder(file, "lsp", "cmd/sextant") && !isTest(file)
			if isFrontEnd && isUnder(imported, "engine", "index") && !slices.Contains(public, imported) {
				t.Errorf("%s imports %s, but a front end may import only %q", file, imported, public)
			}
			if imported == "engine/eval" && !isUnder(file, "cmd/sextant-eval") {
				t.Errorf("%s imports engine/eval, which is only for sextant-eval", file)
			}
		}
	}
}

// An answer that held a type of the engine or the index, or a function, could refer
// to a snapshot that is gone. A field that is not exported could not be inspected.
func TestAnswersArePlainData(t *testing.T) {
	imports := importsByFile(t)
	eachFile(t, func(name string, file *ast.File) {
		if len(imports[name]) > 0 {
			t.Errorf("%s imports %q", name, imports[name])
		}
		for spec := range exportedTypes(file) {
			fields := map[string]bool{}
			ast.Inspect(spec.Type, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.FuncType, *ast.ChanType, *ast.InterfaceType, *ast.SelectorExpr:
					t.Errorf("answer.%s holds a %T", spec.Name, n)
				case *ast.Ident:
					if n.Name == "any" || n.Name == "error" {
						t.Errorf("answer.%s holds an interface", spec.Name)
					}
				case *ast.Field:
					for _, field := range n.Names {
						if fields[field.Name] = true; !field.IsExported() {
							t.Errorf("answer.%s hides the field %s", spec.Name, field)
						}
					}
				}
				return true
			})
			if fields["Path"] && !fields["Folder"] {
				t.Errorf("answer.%s has a Path, but no Folder to say where that starts", spec.Name)
			}
		}
	}, "engine/answer")
}

func exportedTypes(file *ast.File) func(func(*ast.TypeSpec) bool) {
	return func(yield func(*ast.TypeSpec) bool) {
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.TypeSpec); ok && spec.Name.IsExported() && !yield(spec) {
				return
			}
		}
	}
}

// mentions reports whether a piece of syntax refers to one of some packages.
func mentions(syntax ast.Node, packages ...string) bool {
	for n := range ast.Preorder(syntax) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && slices.Contains(packages, name.Name) {
				return true
			}
		}
	}
	return false
}

// receiver returns the name of the type that has a method, or "" for a function.
func receiver(f *ast.FuncDecl) string {
	if f.Recv != nil {
		for n := range ast.Preorder(f.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}

func TestPublicNamesExposeNoInternalType(t *testing.T) {
	imports := importsByFile(t)
	eachFile(t, func(name string, file *ast.File) {
		var hidden []string
		for _, imported := range imports[name] {
			if !slices.Contains(public, imported) {
				hidden = append(hidden, path.Base(imported))
			}
		}
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if ok && f.Name.IsExported() && (f.Recv == nil || token.IsExported(receiver(f))) && mentions(f.Type, hidden...) {
				t.Errorf("%s: the signature of %s has a type that is not public", name, f.Name)
			}
		}
		for spec := range exportedTypes(file) {
			parts := []*ast.Field{{Type: spec.Type}}
			if structure, ok := spec.Type.(*ast.StructType); ok {
				parts = structure.Fields.List
			}
			for _, part := range parts {
				if (part.Names == nil || part.Names[0].IsExported()) && mentions(part.Type, hidden...) {
					t.Errorf("%s: %s exposes a type that is not public", name, spec.Name)
				}
			}
		}
	}, public...)
}

func TestEveryAnswerLeavesThroughRespond(t *testing.T) {
	questions := 0
	eachFile(t, func(name string, file *ast.File) {
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok || receiver(f) != "Session" || !f.Name.IsExported() || f.Type.Results == nil || !mentions(f.Type.Results, "answer") {
				continue
			}
			if questions++; !onlyCalls(f, "respond") {
				t.Errorf("%s: Session.%s must do nothing but return what respond does", name, f.Name)
			}
		}
	}, "engine/session")
	if questions == 0 {
		t.Error("the session has no method that returns an answer")
	}
}

func onlyCalls(f *ast.FuncDecl, callee string) bool {
	statement, ok := f.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(statement.Results) != 1 {
		return false
	}
	call, ok := statement.Results[0].(*ast.CallExpr)
	if !ok {
		return false
	}
	name, ok := call.Fun.(*ast.Ident)
	return ok && name.Name == callee
}

// These words could mean many things, so each names at most one type.
func TestCommonWordsNameOneType(t *testing.T) {
	owners := map[string]string{"Goal": "engine/session", "Site": "engine/answer", "Link": "", "Place": ""}
	eachFile(t, func(name string, file *ast.File) {
		for spec := range exportedTypes(file) {
			if owner, ok := owners[spec.Name.Name]; ok && owner != path.Dir(name) && !spec.Assign.IsValid() {
				t.Errorf("%s gives the word %s another meaning", name, spec.Name)
			}
		}
	}, "cmd", "lsp", "engine")
}
