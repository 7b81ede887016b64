package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"sextant/index"
	"sextant/index/graph"
)

var (
	//go:embed imports.py
	pythonScript string
	//go:embed imports.cjs
	typeScriptScript string
)

func checkPython(s *index.Snapshot, roots []string) error {
	return checkScript(s, "python", exec.Command("python3", append([]string{"-I", "-c", pythonScript}, roots...)...))
}

func checkTypeScript(s *index.Snapshot, args []string) error {
	if len(args) != 1 {
		return errors.New("name the folder of the typescript package")
	}
	compiler, err := filepath.Abs(args[0])
	if err != nil {
		return err
	}
	return checkScript(s, "javascript", exec.Command("node", "-e", typeScriptScript, compiler))
}

// checkScript compares imports with those of a script, which reads a JSON list
// of files and writes the files that each one imports. A file that the script
// cannot parse is left out. So are edges through a re-export, since no
// compiler's resolver reports them.
func checkScript(s *index.Snapshot, family string, script *exec.Cmd) error {
	var paths []string
	for _, f := range filesOf(s, family) {
		paths = append(paths, s.Path(f))
	}
	var imports map[string][]string
	if err := runScript(s, script, paths, &imports); err != nil {
		return err
	}
	got, want := edgeSet{}, edgeSet{}
	for from, targets := range imports {
		for _, to := range targets {
			if _, indexed := s.Lookup(to); indexed && to != from {
				want.add(from, to)
			}
		}
		f, _ := s.Lookup(from)
		for _, e := range graph.Of(s).Dependencies(index.DefRef{File: f, Def: -1}, graph.Imports) {
			to := s.Path(e.To.File)
			if e.To.Def < 0 && (e.Via == "" || want[from+" -> "+to]) {
				got.add(from, to)
			}
		}
	}
	compare(fmt.Sprintf("imports of %d files", len(imports)), got, want)
	return nil
}

// runScript runs a script in the checkout, with JSON for its input and its output.
func runScript(s *index.Snapshot, script *exec.Cmd, request, reply any) error {
	input, err := json.Marshal(request)
	if err != nil {
		return err
	}
	script.Dir, script.Stdin, script.Stderr = s.Root().Dir, bytes.NewReader(input), os.Stderr
	output, err := script.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", script.Path, err)
	}
	return json.Unmarshal(output, reply)
}
