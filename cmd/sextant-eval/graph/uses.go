package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"unicode/utf16"

	"sextant/index"
)

var (
	//go:embed references.py
	pyrightScript string
	//go:embed references.cjs
	findReferencesScript string
)

// A position is where a definition's name starts. The column counts UTF-16 units from 0.
type position struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// An answer maps each file that uses a definition to a place that does. It is nil if the
// tool does not know the definition.
type answer map[string]reference

type reference struct {
	Line int    `json:"line"`
	Kind string `json:"kind"`
}

// The kinds of reference. Only findReferences gives the last two.
const (
	plainUse = "use"
	// relatedUse is bound to another member, which the tool takes for the same: that of an
	// interface which this one implements, or of another implementation.
	relatedUse = "related"
	// literalKey gives the member a value in an object. For a field that is a use, and
	// for a method it is neither wanted nor extra.
	literalKey = "key"
)

// An oracle is a language's own tool.
type oracle struct {
	// files are those that it reads. No others are judged.
	files []index.FileID
	ask   func([]index.DefRef) ([]answer, error)
}

// checkUses compares the files that use each of a sample of definitions with those
// that an oracle gives.
func checkUses(open func(*index.Snapshot, []string) (oracle, error)) func(*index.Snapshot, []string) error {
	return func(s *index.Snapshot, args []string) error {
		o, err := open(s, args)
		if err != nil {
			return err
		}
		var all []index.DefRef
		judged := map[index.FileID]bool{}
		for _, f := range o.files {
			judged[f] = true
			for i, d := range s.AllDefs(f) {
				if d.Kind.IsField() == *ofFields {
					all = append(all, index.DefRef{File: f, Def: i})
				}
			}
		}
		sample := shuffled(all)[:min(*sampleOf, len(all))]
		answers, err := o.ask(sample)
		if err != nil {
			return err
		}
		var everywhere, elsewhere, bound agreement
		for i, n := range sample {
			if answers[i] == nil {
				continue
			}
			want, same := map[index.FileID]int{}, map[index.FileID]int{}
			got, direct := usingFiles(s, n, true), usingFiles(s, n, false)
			for path, r := range answers[i] {
				switch f, ok := s.Lookup(path); {
				case !ok || !judged[f]:
				case r.Kind == literalKey && !*ofFields:
					delete(got, f)
				case r.Kind == relatedUse:
					want[f] = r.Line
				default:
					want[f], same[f] = r.Line, r.Line
				}
			}
			// Tools differ in whether a use of an interface's method is one of its implementations,
			// and a call of a class one of its constructor. So those edges are never extra.
			maps.DeleteFunc(got, func(f index.FileID, _ int) bool { return !judged[f] || direct[f] == 0 && want[f] == 0 })
			everywhere.add(s, n, want, got)
			bound.recall.add(s, n, same, got)
			delete(want, n.File)
			delete(got, n.File)
			elsewhere.add(s, n, want, got)
		}
		fmt.Printf("uses of %d definitions: %s\n", everywhere.definitions, &everywhere)
		fmt.Printf("without their own files: %s\n", &elsewhere)
		fmt.Printf("without related members: recall with %s\n", &bound.recall)
		list("extra", everywhere.extra)
		list("only possible", bound.onlyPossible)
		list("missed", everywhere.missed)
		return nil
	}
}

// An agreement is a recall that also counts the files that only the graph has.
type agreement struct {
	recall
	extra []string
}

func (a *agreement) add(s *index.Snapshot, n index.DefRef, want, got map[index.FileID]int) {
	a.recall.add(s, n, want, got)
	for _, f := range s.SortByPath(slices.Collect(maps.Keys(got))) {
		if want[f] == 0 {
			a.extra = append(a.extra, describeUse(s, n, f, got[f]))
		}
	}
}

func (a *agreement) String() string {
	return fmt.Sprintf("precision %s; recall with %s", share(a.edges, a.edges+len(a.extra)), &a.recall)
}

func goOracle(s *index.Snapshot, _ []string) (oracle, error) {
	c, err := newGoCheck(s)
	if err != nil {
		return oracle{}, err
	}
	var o oracle
	answers := map[string]answer{}
	note := func(object types.Object) answer {
		site, isNode := c.siteOfObject(object)
		if !isNode || answers[site] == nil {
			answers[site] = answer{}
		}
		return answers[site]
	}
	for _, f := range c.files {
		o.files = append(o.files, f.id)
		for name := range identifiers(f.syntax) {
			note(f.pkg.TypesInfo.Defs[name])
			note(f.pkg.TypesInfo.Uses[name])[s.Path(f.id)] = reference{Line: c.fset.Position(name.Pos()).Line, Kind: plainUse}
		}
	}
	o.ask = func(sample []index.DefRef) (found []answer, _ error) {
		for _, n := range sample {
			found = append(found, answers[c.siteOfRef(n)])
		}
		return found, nil
	}
	return o, nil
}

// scriptOracle runs a command whose last argument is the one that the user gave.
func scriptOracle(languages []string, tool string, command ...string) func(*index.Snapshot, []string) (oracle, error) {
	return func(s *index.Snapshot, args []string) (oracle, error) {
		if len(args) != 1 {
			return oracle{}, errors.New("name " + tool)
		}
		path, err := filepath.Abs(args[0])
		files := slices.DeleteFunc(s.Under(""), func(f index.FileID) bool { return !slices.Contains(languages, s.Language(f).Name) })
		return oracle{files, func(sample []index.DefRef) ([]answer, error) {
			return askScript(s, exec.Command(command[0], append(command[1:], path)...), files, sample)
		}}, err
	}
}

// askScript gives a script the files and the definitions as JSON, and reads a list of
// answers. It asks only for those that the file -answers lacks.
func askScript(s *index.Snapshot, script *exec.Cmd, files []index.FileID, sample []index.DefRef) ([]answer, error) {
	known := map[string]answer{}
	if text, err := os.ReadFile(*answersFile); err == nil {
		if err := json.Unmarshal(text, &known); err != nil {
			return nil, fmt.Errorf("%s: %w", *answersFile, err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var request struct {
		Files       []string   `json:"files"`
		Definitions []position `json:"definitions"`
	}
	for _, f := range files {
		request.Files = append(request.Files, s.Path(f))
	}
	var keys []string
	for _, n := range sample {
		p, err := positionOf(s, n)
		if err != nil {
			return nil, err
		}
		keys = append(keys, fmt.Sprint(p))
		if _, ok := known[fmt.Sprint(p)]; !ok {
			request.Definitions = append(request.Definitions, p)
		}
	}
	if request.Definitions != nil {
		var fresh []answer
		if err := runScript(s, script, request, &fresh); err != nil {
			return nil, err
		}
		for i, a := range fresh {
			known[fmt.Sprint(request.Definitions[i])] = a
		}
	}
	var answers []answer
	for _, key := range keys {
		answers = append(answers, known[key])
	}
	text, err := json.Marshal(known)
	if err == nil && *answersFile != "" {
		err = os.WriteFile(*answersFile, text, 0o644)
	}
	return answers, err
}

func positionOf(s *index.Snapshot, n index.DefRef) (position, error) {
	text, err := s.Text(n.File)
	if err != nil {
		return position{}, err
	}
	d := s.AllDefs(n.File)[n.Def]
	before := text[bytes.LastIndexByte(text[:d.NameStart], '\n')+1 : d.NameStart]
	return position{s.Path(n.File), d.Line, len(utf16.Encode(bytes.Runes(before)))}, nil
}
