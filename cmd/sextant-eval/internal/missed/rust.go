package missed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// askRust marks every definition as deprecated, in a copy of the checkout, and has cargo
// check that once. The compiler then warns of each use, and says which mark it has met.
func askRust(ctx context.Context, s *index.Snapshot, opts Options) (all []*Definition, err error) {
	dir, err := os.MkdirTemp("", "sextant-rust")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if _, err := index.Git(ctx, s.Root().Dir, "checkout-index", "--all", "--prefix="+dir+"/"); err != nil {
		return nil, err
	}
	for _, f := range ownCode(s, "rust") {
		text, err := s.Text(f)
		if err != nil {
			return nil, err
		}
		marked, defs := slices.Clone(text), s.AllDefs(f)
		defs = slices.SortedFunc(slices.Values(defs), func(a, b lang.Def) int { return b.Start - a.Start })
		for _, d := range defs {
			if kindOf(d.Kind) != "" && !bytes.Contains(text[d.Start:d.NameStart], []byte("#[deprecated")) {
				marked = slices.Insert(marked, d.Start, fmt.Appendf(nil, `#[deprecated = "mark %d"] `, len(all))...)
				all = append(all, definitionOf(s.Path(f), text, d))
			}
		}
		if err := os.WriteFile(filepath.Join(dir, s.Path(f)), marked, 0o600); err != nil {
			return nil, err
		}
	}
	cargo := exec.CommandContext(ctx, "cargo", append([]string{"check", "--all-targets", "--ignore-rust-version", "--message-format=json"}, opts.Cargo...)...)
	// A mark on the method of an impl of a trait would otherwise be an error, and so would a benchmark.
	cargo.Dir, cargo.Env = dir, append(os.Environ(), "RUSTFLAGS=--cap-lints=warn --force-warn=deprecated", "RUSTC_BOOTSTRAP=1")
	out, err := output(cargo)
	for line := range bytes.Lines(out) {
		var note struct{ Message rustMessage }
		if json.Unmarshal(line, &note) != nil {
			continue // a build script may print anything
		}
		if note.Message.Level == "error" {
			return nil, errors.New(note.Message.Rendered)
		}
		note.Message.addTo(all)
	}
	return all, err
}

// A rustMessage is a diagnostic, as rustc gives it in JSON.
type rustMessage struct {
	Message, Level, Rendered string
	Spans                    []struct {
		Path string `json:"file_name"`
		Line int    `json:"line_end"`
		Text []struct {
			Text string
			End  int `json:"highlight_end"`
		}
	}
}

var rustMark = regexp.MustCompile(`^use of deprecated .*(?:\x60|::)(\w+)\x60: mark (\d+)$`)

// addTo notes the use that a warning is about. A mark also covers what is inside its
// definition, so the name must be the same, and must be written there.
func (m rustMessage) addTo(all []*Definition) {
	match := rustMark.FindStringSubmatch(m.Message)
	if match == nil || len(m.Spans) == 0 || len(m.Spans[0].Text) == 0 {
		return
	}
	mark, _ := strconv.Atoi(match[2])
	d, span := all[mark], m.Spans[0]
	last := span.Text[len(span.Text)-1]
	if d.Name == match[1] && len(lang.WordOffsets(last.Text, d.Name)) > 0 {
		line := []rune(last.Text)
		rest := string(line[min(last.End-1, len(line)):])
		d.addUse(filepath.ToSlash(filepath.Clean(span.Path)), span.Line, strings.HasPrefix(rest, "("))
	}
}
