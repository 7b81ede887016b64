package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sextant/engine/session"
)

// tools is a function so that other commands do not pay for the list.
func tools() []tool {
	return []tool{resolveGoalTool(), findNodeTool(), dependenciesTool(), impactTool(), buildContextTool()}
}

// A tool is one question that an agent can put. Its description and its parameters
// are sent with every prompt, so each word has to earn its place.
type tool struct {
	name, description string
	params            []param
	// newCall returns a struct with a field for each parameter, set to its default.
	newCall func() call
}

// A call holds the arguments of a tool.
type call interface {
	run(context.Context, *session.Session) (answer, error)
}

// An answer renders a result, and finds room for the session's warnings in it.
type answer func(warnings []string) string

type param struct {
	name        string
	kind        kind
	description string
	required    bool
}

// A kind is a type of JSON Schema.
type kind string

const (
	text    kind = "string"
	integer kind = "integer"
	boolean kind = "boolean"
	texts   kind = "array"
)

func (k kind) inWords() string {
	return map[kind]string{text: "a string", integer: "a whole number", boolean: "true or false", texts: "an array of strings"}[k]
}

func (t tool) describe() *sdk.Tool {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, p := range t.params {
		property := &jsonschema.Schema{Type: string(p.kind), Description: p.description}
		if p.kind == texts {
			property.Items = &jsonschema.Schema{Type: string(text)}
		}
		if p.required {
			schema.Required = append(schema.Required, p.name)
		}
		schema.Properties[p.name] = property
	}
	return &sdk.Tool{
		Name: t.name, Description: t.description, InputSchema: schema,
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}
}

// bind decodes a call's arguments. A null counts as left out, since some models
// have to give every argument. The SDK's own check refuses that, and does not say
// what would be right.
func (t tool) bind(arguments json.RawMessage) (func(context.Context, *session.Session) (answer, error), error) {
	var given map[string]any
	if len(arguments) > 0 && json.Unmarshal(arguments, &given) != nil {
		return nil, badArgument("arguments", "the arguments must be an object")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, ok := t.param(name); !ok {
			return nil, badArgument("arguments", "there is no argument %q", name)
		}
	}
	for _, p := range t.params {
		if p.required && given[p.name] == nil {
			return nil, badArgument(p.name, "%s is missing", p.name)
		}
	}
	c := t.newCall()
	plain, _ := json.Marshal(given) // it came from JSON; this turns 10.0 into 10
	err := json.Unmarshal(plain, c)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		p, _ := t.param(wrong.Field)
		return nil, badArgument(p.name, "%s must be %s", p.name, p.kind.inWords())
	}
	return c.run, err
}

func (t tool) param(name string) (param, bool) {
	for _, p := range t.params {
		if p.name == name {
			return p, true
		}
	}
	return param{}, false
}

// usage shows how the tool is called, and what the named argument is.
func (t tool) usage(name string) string {
	var names []string
	for _, p := range t.params {
		if !p.required {
			p.name += "?"
		}
		names = append(names, p.name)
	}
	usage := fmt.Sprintf("Call %s(%s).", t.name, strings.Join(names, ", "))
	if p, ok := t.param(name); ok {
		usage += fmt.Sprintf(" %s: %s", p.name, p.description)
	}
	return usage
}

func badArgument(name, format string, args ...any) error {
	return &session.InputError{Field: name, Err: fmt.Errorf(format, args...)}
}

func checkRange(name string, value, most int) error {
	if value < 1 || value > most {
		return badArgument(name, "%s must be from 1 to %d, not %d", name, most, value)
	}
	return nil
}

// pathIn returns the path in the workspace of an argument that is an absolute name,
// or a path from the root.
func pathIn(s *session.Session, argument, name string) (string, error) {
	absolute := name
	if !filepath.IsAbs(name) {
		absolute = s.Root().Abs(name)
	}
	path, inside := s.Root().PathOf(absolute)
	if !inside {
		return "", badArgument(argument, "%s is outside the workspace %s", name, s.Root().Dir)
	}
	return path, nil
}
