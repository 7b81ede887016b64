package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const (
	public = `package lib

import "m/lib/internal/store"

type Color uint8

const (
	Red Color = iota
	Green
)
const NumColors = 2
const Limit = 10

type Shade uint8
type Palette [NumColors]string
type Pair [2]int

var Default Color

type base struct{ Promoted int }

func (base) Inherited() {}

type Point struct {
	base
	X int
}

func (Point) ByValue() {}
func (*Point) ByPointer(int) {}

type Reader interface{ Read() string }
type Box[T any] struct{ Item T }
type Log = store.Log

func Parse(string) error { return nil }
func First[T any](all []T) T { return all[0] }
`
	internal = `package store

type Log struct{}
type Entry struct{ Text string }

func (*Log) Entries() []Entry { return nil }
func (Entry) Age() int { return 0 }

type Moved uint8
`
)

func TestRecordedFileBreaksWithTheAPI(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		t.Helper()
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module m\ngo 1.26\n")
	write("lib/lib.go", public)
	write("lib/internal/store/store.go", internal)
	recorded, err := record(dir)
	if err != nil {
		t.Fatal(err)
	}
	write("released/api.go", string(recorded))

	for _, test := range []struct {
		change, old, new string
		breaks           bool
	}{
		{"a type moves behind an alias", "type Shade uint8", "type Shade = store.Moved", false},
		{"a count grows", "NumColors = 2", "NumColors = 3", false},
		{"a field is added", "X int", "X, Y int", false},
		{"an internal type is renamed", "Entry", "Record", false},

		{"a function is renamed", "func Parse", "func Scan", true},
		{"a function gains an optional parameter", "Parse(string)", "Parse(string, ...int)", true},
		{"a constraint tightens", "First[T any]", "First[T comparable]", true},
		{"a generic type's field changes", "Item T", "Item *T", true},
		{"a variable becomes a constant", "var Default Color", "const Default Color = 0", true},
		{"a constant becomes a variable", "const Limit", "var Limit", true},
		{"a constant gains a type", "Limit = 10", "Limit int = 10", true},
		{"a constant loses its type", "Red Color = iota", "Red = iota", true},
		{"two constants become equal", "\tGreen", "\tGreen = Red", true},
		{"an underlying type changes", "Shade uint8", "Shade uint16", true},
		{"two types become one", "Shade uint8", "Shade = Color", true},
		{"a type becomes its underlying type", "Shade uint8", "Shade = uint8", true},
		{"an array's fixed length changes", "[2]int", "[3]int", true},
		{"a field changes its type", "X int", "X int64", true},
		{"a field moves into an embedded struct", "X int\n}", "more\n}\ntype more struct{ X int }", true},
		{"a promoted field goes", "Promoted int", "", true},
		{"a promoted method goes", "Inherited", "inherited", true},
		{"a method takes a pointer", "(Point) ByValue", "(*Point) ByValue", true},
		{"a method's parameter changes", "ByPointer(int)", "ByPointer(uint)", true},
		{"a struct cannot be compared", "X int", "X int; cache []int", true},
		{"an interface gains a method", "Read() string", "Read() string; close()", true},
		{"an interface loses a method", "Read() string", "", true},
		{"an aliased type loses a method", "Entries()", "entries()", true},
		{"an internal result loses a field", "Text string", "text string", true},
		{"an internal result's method changes", "Age() int", "Age() int64", true},
	} {
		t.Run(test.change, func(t *testing.T) {
			write("lib/lib.go", strings.ReplaceAll(public, test.old, test.new))
			write("lib/internal/store/store.go", strings.ReplaceAll(internal, test.old, test.new))
			loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax}, "./...")
			if err != nil {
				t.Fatal(err)
			}
			for _, pkg := range loaded {
				if want := test.breaks && pkg.Name == "released"; want != (len(pkg.Errors) > 0) {
					t.Errorf("%s should break: %v, but its errors are %v", pkg.PkgPath, want, pkg.Errors)
				}
			}
		})
	}
}
