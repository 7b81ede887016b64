package plan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"sextant/engine/internal/goal"
)

var (
	// jsonStart matches the start of text that is meant as JSON, valid or not. It
	// does not match prose such as "[WIP] Add" and "{id} is lost".
	jsonStart = regexp.MustCompile(`^\s*(?:(?://.*|/\*(?s:.*?)\*/)\s*)*(?:\{\s*(?:["'“}/]|\w+\s*:|$)|\{[ \t]*\n|\[\s*[{"]|\[\s*\]\s*$)`)
	// fencedBlock matches text that is one code block, as JSON copied from a chat is.
	fencedBlock = regexp.MustCompile("(?s)^(\\s*)```(?i:json)?[ \t]*(\n.*?)```\\s*$")
)

// asJSON reports whether text is meant as JSON, and returns it without any fence
// but with its line numbers unchanged.
func asJSON(text string) (string, bool) {
	if m := fencedBlock.FindStringSubmatch(text); m != nil {
		text = m[1] + m[2]
	}
	return text, jsonStart.MatchString(text)
}

// A value is a piece of JSON and the line on which it starts.
type value struct {
	raw  jsontext.Value
	line int
}

// A member is a value inside an object, or with no name inside an array.
type member struct {
	name string
	value
}

// An object keeps its keys in the order in which they were written.
type object []member

// get returns a member's value, taking null to mean that there is none.
func (o object) get(name string) (value, bool) {
	i := slices.IndexFunc(o, func(m member) bool { return m.name == name })
	if i < 0 || o[i].raw.Kind() == 'n' {
		return value{}, false
	}
	return o[i].value, true
}

// text returns a member that must be a string, or "" if there is none.
func (o object) text(name string) (string, error) {
	v, ok := o.get(name)
	if ok && v.raw.Kind() != '"' {
		return "", &Error{v.line, fmt.Sprintf("%q must be a string", name)}
	}
	return v.text(), nil
}

// text returns the content of a string, or the spelling of anything else.
func (v value) text() string {
	if text, err := jsontext.AppendUnquote(nil, v.raw); err == nil {
		return string(text)
	}
	return string(v.raw)
}

// members takes apart an object or an array that is known to be valid.
func (v value) members() object {
	dec := jsontext.NewDecoder(bytes.NewBuffer(v.raw))
	_, _ = dec.ReadToken()
	var members object
	for line, counted := v.line, 0; ; {
		var name string
		if v.raw.Kind() == '{' {
			token, _ := dec.ReadToken()
			name = token.String()
		}
		raw, err := dec.ReadValue()
		if err != nil {
			return members
		}
		start := int(dec.InputOffset()) - len(raw)
		line, counted = line+bytes.Count(v.raw[counted:start], []byte("\n")), start
		members = append(members, member{name, value{raw.Clone(), line}})
	}
}

// readDocument checks that text is one JSON value. An error has the line at fault.
func readDocument(text string) (value, error) {
	lineAt := func(offset int) int { return 1 + strings.Count(text[:min(offset, len(text))], "\n") }
	dec := jsontext.NewDecoder(strings.NewReader(text))
	raw, err := dec.ReadValue()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return value{}, &Error{lineAt(len(strings.TrimRight(text, " \t\n"))), "the JSON ends too early"}
	} else if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return value{}, &Error{lineAt(int(syntax.ByteOffset)), "invalid JSON: " + syntax.Err.Error()}
	} else if err != nil {
		return value{}, &Error{1, err.Error()}
	}
	end := int(dec.InputOffset())
	if rest := strings.TrimLeft(text[end:], " \t\n"); rest != "" {
		return value{}, &Error{lineAt(len(text) - len(rest)), "there is text after the JSON"}
	}
	return value{raw, lineAt(end - len(raw))}, nil
}

func parseJSON(text string) (*Plan, error) {
	document, err := readDocument(text)
	if err != nil {
		return nil, err
	}
	if document.raw.Kind() != '{' {
		return nil, &Error{document.line, `expected an object with "goal" and "subgoals"`}
	}
	p := &Plan{source: document.members()}
	if p.Goal, err = p.source.text("goal"); err != nil {
		return nil, err
	}
	if _, ok := p.source.get("goal"); !ok {
		return nil, &Error{document.line, `the plan has no "goal"`}
	}
	list, ok := p.source.get("subgoals")
	if !ok {
		p.Warnings = []string{`the plan has no "subgoals", so its goal is its only step`}
		return p, nil
	}
	if list.raw.Kind() != '[' {
		return nil, &Error{list.line, `"subgoals" must be an array`}
	}
	for _, item := range list.members() {
		s, err := parseSubgoal(item.value)
		if err != nil {
			return nil, err
		}
		p.Subgoals = append(p.Subgoals, s)
	}
	return p, nil
}

func parseSubgoal(v value) (s Subgoal, err error) {
	s.Line = v.line
	switch v.raw.Kind() {
	case '"':
		s.Title = v.text()
	case '{':
		s.source = v.members()
		if s.Title, err = s.source.text("title"); err != nil {
			return s, err
		}
	default:
		return s, &Error{v.line, "a subgoal must be an object or a string"}
	}
	if strings.TrimSpace(s.Title) == "" {
		return s, &Error{v.line, `the subgoal has no "title"`}
	}
	if id, ok := s.source.get("id"); ok {
		s.ID = id.text()
	}
	if done, ok := s.source.get("done"); ok {
		s.Done = done.raw.Kind() == 't'
	}
	s.details, _ = s.source.text("description") // one that is not a string is kept in the output, but not searched for
	if kind, ok := s.source.get("change_type"); ok && kind.text() != "" {
		if s.kind, err = goal.ParseChangeType(kind.text()); err != nil {
			return s, &Error{kind.line, err.Error()}
		}
	}
	return s, nil
}
