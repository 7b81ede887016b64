package langtest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index/lang"
	"sextant/index/lang/internal/lazy"
)

// A source is a file of an archive, with what the language reads from it.
type source struct {
	txtar.File
	defs       []lang.Def
	signatures *lang.Signatures
}

// question matches what a comment asks about its own line, and the answer after the colon.
var question = lazy.Regexp(`\? (call|was|overrides) ([^\s:]+)(?: at [^\s:]+)?(?: once [^\s:]+)?(?::.*)?$`)

// checkSignatures checks the answers in the comments of an archive, which the flag -update
// fills in. A comment asks one of these things about its line:
//
//	? call Card.pay            whether the first call of "pay" fits the definition Card.pay
//	? call Card at new         the same, for a call that spells another name
//	? call pay once old        the same, for a call that was written for the parameters of old
//	? was pay                  how the signature that is defined here differs from that of pay
//	? overrides Base.pay       whether the method that is defined here can override Base.pay
//
// The definition that it names may be in any file of the archive.
func checkSignatures(t *testing.T, name string, archive *txtar.Archive) {
	sources := make([]source, len(archive.Files))
	for i, f := range archive.Files {
		l := lang.Detect(f.Name)
		sources[i] = source{f, l.Extract(f.Data).Defs, l.Signatures(f.Data)}
	}
	got := &txtar.Archive{Comment: archive.Comment}
	for _, s := range sources {
		var answered []byte
		offset := 0
		for line := range bytes.Lines(s.Data) {
			code := strings.TrimSuffix(string(line), "\n")
			if m := question().FindStringSubmatchIndex(code); m != nil {
				asked, _, _ := strings.Cut(code[m[0]:], ":")
				answer, err := s.answer(sources, strings.Fields(asked)[1:], offset, code[:m[0]])
				if err != nil {
					t.Errorf("%s: %s: %v", s.Name, code, err)
				}
				code = code[:m[0]] + asked + ": " + answer
			}
			answered, offset = append(answered, code+"\n"...), offset+len(line)
		}
		got.Files = append(got.Files, txtar.File{Name: s.Name, Data: answered})
	}
	if *update {
		if err := os.WriteFile(name, txtar.Format(got), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(txtar.Format(archive)), string(txtar.Format(got))); diff != "" {
		t.Errorf("the answers differ (-want +got):\n%s", diff)
	}
}

// answer answers the words of a question about the code that starts at an offset.
func (s source) answer(all []source, words []string, offset int, code string) (string, error) {
	asked := map[string]string{}
	for pair := range slices.Chunk(words, 2) {
		asked[pair[0]] = pair[1]
	}
	target, err := s.find(all, words[1])
	if err != nil {
		return "", err
	}
	if words[0] == "call" {
		spelled, ok := asked["at"]
		if !ok {
			spelled = target.name
		}
		at := lazy.Regexp(`\b` + spelled + `\b`)().FindStringIndex(code)
		if at == nil {
			return "", fmt.Errorf("the line does not spell %s", spelled)
		}
		call := s.signatures.CallAt(offset + at[0])
		if asked["once"] == "" {
			return describeFit(call.Fit(target.forms)), nil
		}
		old, err := s.find(all, asked["once"])
		return describeFit(call.Refit(target.forms, call, old.forms)), err
	}
	i := slices.IndexFunc(s.defs, func(d lang.Def) bool { return offset <= d.NameStart && d.NameStart < offset+len(code) })
	if i < 0 {
		return "", errors.New("the line defines nothing")
	}
	if words[0] == "overrides" {
		return describeFit(s.signatures.Of(s.defs[i]).Override(target.forms)), nil
	}
	own := s.signatures.Own(s.defs[i])
	return strings.TrimSpace(fmt.Sprint(lang.CompareForms(target.own, own), " ", own)), nil
}

// A definition is one that a question names.
type definition struct {
	name       string
	own, forms lang.Forms
}

// find seeks a qualified name in s, and then in all sources. Every header is taken to be included.
func (s source) find(all []source, qualified string) (definition, error) {
	var headers []*lang.Signatures
	for _, other := range all {
		if strings.Contains(other.Name, ".h") {
			headers = append(headers, other.signatures)
		}
	}
	for _, home := range slices.Concat([]source{s}, all) {
		for _, d := range home.defs {
			if d.Qualified() == qualified {
				return definition{d.Name, home.signatures.Own(d), home.signatures.Of(d, headers...)}, nil
			}
		}
	}
	return definition{}, fmt.Errorf("nothing defines %s", qualified)
}

func describeFit(fit lang.Fit, reason string) string {
	if reason == "" {
		return fit.String()
	}
	return fit.String() + ": " + reason
}
