// Package missed measures the claims that impact fails to make. It renames one definition,
// or changes its parameters, and compares the verdicts with the files that use it. Those
// come from a compiler or from the text, and never from Sextant's graph.
package missed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A Definition is a type, a function or a field, with the other files that use it.
type Definition struct {
	Path string `json:"path"`
	Name string `json:"name"`
	// Line counts from 1 and Column from 0. Compilers differ in the unit of a column, so
	// the name is taken to be the nearest one on that line.
	Line   int  `json:"line"`
	Column int  `json:"column"`
	Kind   Kind `json:"kind"`
	// Users gives the line of a use in each file, and Callers that of a call.
	Users   map[string]int `json:"users"`
	Callers map[string]int `json:"callers"`
}

// A Kind is a sort of definition. A property and a member of an enum count as fields.
type Kind string

// The kinds.
const (
	Type     Kind = "type"
	Function Kind = "function"
	Field    Kind = "field"
)

// kindOf returns "" for what is not measured, such as a constructor or a constant.
func kindOf(k lang.Kind) Kind {
	switch {
	case k.IsType():
		return Type
	case k == lang.Function, k == lang.Method:
		return Function
	case k.IsField():
		return Field
	}
	return ""
}

func (d *Definition) addUse(path string, line int, isCall bool) {
	if d.Users == nil {
		d.Users, d.Callers = map[string]int{}, map[string]int{}
	}
	if path != d.Path && d.Users[path] == 0 {
		d.Users[path] = line
	}
	if path != d.Path && d.Callers[path] == 0 && isCall {
		d.Callers[path] = line
	}
}

// Options say what to ask an oracle, and how to run it.
type Options struct {
	// Count is how often to make each kind of edit, and Seed chooses the definitions.
	Count int
	Seed  uint64
	// TypeScript is the folder of the typescript package.
	TypeScript string
	// Cargo are the arguments by which cargo check chooses its packages.
	Cargo []string
}

// An Oracle lists the definitions of a checkout, whose work tree must be that of the snapshot.
type Oracle func(context.Context, *index.Snapshot, Options) ([]*Definition, error)

// Spelled is the name of the oracle that needs no compiler.
const Spelled = "spelled"

// Oracles has them all, by name.
var Oracles = map[string]Oracle{"go": askGo, "java": askJava, "rust": askRust, "typescript": askTypeScript, Spelled: askText}

// Kept returns an oracle that reads its answer from a file, or else writes it there.
func (ask Oracle) Kept(file string) Oracle {
	return func(ctx context.Context, s *index.Snapshot, opts Options) (all []*Definition, _ error) {
		text, err := os.ReadFile(file)
		if err == nil {
			return all, json.Unmarshal(text, &all)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if all, err = ask(ctx, s, opts); err != nil {
			return nil, err
		}
		text, err = json.Marshal(all)
		return all, errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, text, 0o600))
	}
}

// ownCode lists, by path, the files of a family of languages that the project's people wrote.
func ownCode(s *index.Snapshot, family string) (own []index.FileID) {
	for _, f := range s.Under("") {
		if isOwnCode(s, f) && s.Language(f).Scoping.Family == family {
			own = append(own, f)
		}
	}
	return own
}

func isOwnCode(s *index.Snapshot, f index.FileID) bool {
	return s.Language(f).IsCode() && s.Role(f) != files.Vendored && s.Role(f) != files.Generated
}

// output runs a program, and returns what it prints. An error has its complaints.
func output(cmd *exec.Cmd) ([]byte, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd.Args[0], err, &complaints)
	}
	return out, err
}
