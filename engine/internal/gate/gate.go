// Package gate keeps secrets out of answers. Package secret tells what a secret is in
// a whole text. But an answer holds fragments: a heading, a word of a diff, a line
// without the key above it. So a Gate remembers the texts that one question has read,
// and judges every string of the answer by them.
package gate

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"sextant/engine/internal/secret"
	"sextant/index"
)

// A Gate serves one question. It is not safe for concurrent use.
type Gate struct {
	sources []*source
	byPath  map[string][]*source
	// searched is how many of the sources have been searched for secrets. hiding lists those
	// that may have any. known holds the secrets that cannot be ordinary words, which are
	// masked wherever they stand.
	searched int
	hiding   []*source
	known    secret.Set
	// distinctive keeps the results of [secret.IsDistinctive], since a large answer repeats its words.
	distinctive map[string]bool
	report      report
}

type contextKey struct{}

// New returns a gate, and a context in which [Of] finds it.
func New(ctx context.Context) (context.Context, *Gate) {
	g := &Gate{}
	return context.WithValue(ctx, contextKey{}, g), g
}

// Of returns the gate of the question that a context belongs to. Outside a question it
// returns a new one.
func Of(ctx context.Context) *Gate {
	if g, ok := ctx.Value(contextKey{}).(*Gate); ok {
		return g
	}
	return &Gate{}
}

func (g *Gate) add(path, text string, from origin) *source {
	for _, s := range g.byPath[path] {
		if s.text == text {
			s.origin = max(s.origin, from)
			return s
		}
	}
	s := &source{path: path, text: text, origin: from}
	if g.byPath == nil {
		g.byPath = map[string][]*source{}
	}
	g.sources, g.byPath[path] = append(g.sources, s), append(g.byPath[path], s)
	return s
}

// NoteRequest tells the gate of the goal and the other texts in a request, which an
// answer may repeat in pieces.
func (g *Gate) NoteRequest(request any) {
	walk(reflect.ValueOf(request), place{}, func(v reflect.Value, at place) {
		switch {
		case at.kind == exact || v.Len() == 0:
		case v.Kind() == reflect.String:
			g.add("", v.String(), requested)
		case at.field == "Document.Text":
			g.add(at.path, string(v.Bytes()), listed)
		}
	})
}

// NoteChange tells the gate of a file's text before or after a change.
func (g *Gate) NoteChange(path string, text []byte) {
	if len(text) > 0 {
		g.add(path, string(text), changed)
	}
}

// NoteFiles reads the files of a snapshot that an answer has text from. It spares
// those of code from which it has only ordinary names.
func (g *Gate) NoteFiles(s *index.Snapshot, answer any) {
	read := map[string]bool{"": true}
	// A hub's answer has one path or name hundreds of times, so each is weighed once.
	isOpenCode, harmless := map[string]bool{}, map[judged]bool{}
	walk(reflect.ValueOf(answer), place{}, func(v reflect.Value, at place) {
		if v.Kind() != reflect.String || at.kind == exact || at.kind == width || v.Len() == 0 || read[at.path] {
			return
		}
		isOpen, known := isOpenCode[at.path]
		if !known {
			f, ok := s.Lookup(at.path)
			isOpen = ok && s.Language(f).IsCode() && !secret.Withheld(at.path)
			isOpenCode[at.path] = isOpen
		}
		if t := (judged{v.String(), at.kind}); isOpen && harmless[t] {
			return
		} else if isOpen && g.isHarmless(t.text, at) {
			harmless[t] = true
			return
		}
		read[at.path] = true
		f, ok := s.Lookup(at.path)
		if !ok {
			return
		}
		if text, err := s.Text(f); err == nil {
			g.add(at.path, string(text), listed)
		} else {
			g.add(at.path, "", listed).unread = true
		}
	})
}

// isHarmless reports whether a string about a file of code can be let through unjudged.
func (g *Gate) isHarmless(text string, at place) bool {
	switch at.kind {
	case lines:
		return false
	case id:
		_, text = cutID(text)
	}
	if at.kind != prose && strings.ContainsAny(text, " \"'`") {
		return false // no identifier, but the title of a test, say
	}
	return !slices.ContainsFunc(wordsIn(text), func(word secret.Span) bool { return g.isDistinctive(text[word.Start:word.End]) })
}

// Mask returns a file's text with its secrets masked, and remembers them.
func (g *Gate) Mask(path, text string) string { return g.add(path, text, listed).masked() }

// MaskKnown masks, in lines that [Gate.Mask] has returned, the secrets that other
// texts have given away. [Gate.Pass] does that too, so this serves only a caller that
// must know how long the lines will be.
func (g *Gate) MaskKnown(text string) string {
	g.searchSources()
	return secret.Replace(text, g.known.Find(text))
}

// searchSources brings hiding and known up to date.
func (g *Gate) searchSources() {
	for _, s := range g.sources[g.searched:] {
		if s.unread || len(s.secrets()) > 0 {
			g.hiding = append(g.hiding, s)
		}
		for _, span := range s.secrets() {
			g.known.Add(s.text[span.Start:span.End])
		}
	}
	g.searched = len(g.sources)
}

func (g *Gate) isDistinctive(word string) bool {
	is, known := g.distinctive[word]
	if !known {
		if g.distinctive == nil {
			g.distinctive = map[string]bool{}
		}
		is = secret.IsDistinctive(word)
		g.distinctive[word] = is
	}
	return is
}

// Pass masks the secrets in every string of an answer, which must be a pointer. If
// the answer has warnings, it adds one that says where.
func (g *Gate) Pass(answer any) {
	g.report = report{}
	// A graph repeats each id in every edge, and many names. What has passed whole is not judged again.
	passed := map[judged]bool{}
	walk(reflect.ValueOf(answer), place{}, func(v reflect.Value, at place) {
		switch {
		case v.Len() == 0:
		case v.Kind() != reflect.String:
			v.SetBytes(g.passJSON(v.Bytes(), at))
		default:
			text := v.String()
			key, repeats := g.judgedAs(text, at)
			if repeats && passed[key] {
				return
			}
			if masked := g.pass(text, at); masked != text {
				v.SetString(masked)
			} else if repeats {
				passed[key] = true
			}
		}
	})
	if warning := g.report.String(); warning != "" {
		if warnings := warningsOf(reflect.ValueOf(answer)); warnings.IsValid() {
			warnings.Set(reflect.ValueOf(slices.Insert(warnings.Interface().([]string), 0, warning)))
		}
	}
}

// A judged is a string of an answer, without its place.
type judged struct {
	text string
	kind kind
}

// judgedAs reports false for a string whose verdict also depends on its place. An id names its
// own file, and all files that the gate has not read are alike.
func (g *Gate) judgedAs(text string, at place) (_ judged, ok bool) {
	return judged{text, at.kind}, at.oldPath == "" && (at.kind == id || at.kind == excerpt && at.path != "" && g.byPath[at.path] == nil)
}

// Message masks the secrets in an error, a warning or a line of a log.
func (g *Gate) Message(text string) string { return g.pass(text, place{kind: prose}) }
