package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// tools is a function so that other commands do not pay for the list.
func tools() []tool {
	all := []tool{mapTool(), resolveGoalTool(), findNodeTool(), dependenciesTool(), impactTool(), buildContextTool()}
	for i := range all {
		all[i].params = append(all[i].params, param{folderName, text, "A root or git worktree.", false})
	}
	return all
}

// folderName is that of the argument which every tool takes.
const folderName = "folder"

// A tool is one question that an agent can ask. Its description and its parameters are
// sent with every prompt, so they are kept short.
type tool struct {
	name, description string
	params            []param
	// newCall returns a struct with a field for each parameter, set to its default.
	newCall func() call
}

// A call holds the arguments of a tool.
type call interface {
	run(context.Context, *session.Session) (reply, error)
}

// A noter is a call whose answer has no room for its warnings, since a budget has filled it. They go
// into the note that follows.
type noter interface{ addTo(note *page) }

// A reply renders a result as text. It is given the session's warnings, which count
// towards its limit of tokens.
type reply func(warnings []string) string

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

// unquote reads a value that came as a string, since some clients quote all that a model writes.
// What cannot be read is returned as it is, and then gets the error for a wrong type.
func (k kind) unquote(quoted string) any {
	source := strings.TrimSpace(quoted)
	switch {
	case k == text:
		return quoted
	case source == "":
		return nil
	case k == texts && source[0] != '[':
		return []string{quoted}
	case k == boolean:
		source = strings.ToLower(source)
	}
	var value any
	if json.Unmarshal([]byte(source), &value) != nil {
		return quoted
	}
	return value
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

// arguments holds what the server itself needs to know of a call's arguments.
type arguments struct {
	folder string
	// absoluteNames are the values that may be names of the operating system's.
	absoluteNames []string
	// unknown are the quoted names of the arguments that the tool lacks.
	unknown []string
}

// bind decodes a call's arguments. A null counts as left out, since some models
// have to give every argument. The SDK's own check refuses that, and does not say
// what would be right. An unknown argument is no error, since some clients add their own.
func (t tool) bind(raw json.RawMessage) (c call, args arguments, _ error) {
	var given map[string]any
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return nil, args, badArgument("arguments", "the arguments must be an object")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		p, ok := t.param(name)
		if !ok {
			args.unknown = append(args.unknown, strconv.Quote(name))
			delete(given, name)
			continue
		}
		if quoted, ok := given[name].(string); ok {
			given[name] = p.kind.unquote(quoted)
		}
		if name != folderName && name != goalParam().name {
			args.absoluteNames = append(args.absoluteNames, absoluteNamesIn(given[name])...)
		}
	}
	for _, p := range t.params {
		if p.required && given[p.name] == nil && args.unknown != nil {
			return nil, args, badArgument(p.name, "%s is missing, and there is no argument %s", p.name, args.unknown[0])
		} else if p.required && given[p.name] == nil {
			return nil, args, badArgument(p.name, "%s is missing", p.name)
		}
	}
	c = t.newCall()
	var common struct {
		Folder string `json:"folder"`
	}
	plain, _ := json.Marshal(given) // it came from JSON; this turns 10.0 into 10
	err := cmp.Or(json.Unmarshal(plain, c), json.Unmarshal(plain, &common))
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		p, _ := t.param(wrong.Field)
		return nil, args, badArgument(p.name, "%s must be %s", p.name, p.kind.inWords())
	}
	args.folder = common.Folder
	return c, args, err
}

func absoluteNamesIn(value any) (names []string) {
	if name, ok := value.(string); ok && filepath.IsAbs(name) {
		return []string{name}
	}
	list, _ := value.([]any)
	for _, element := range list {
		names = append(names, absoluteNamesIn(element)...)
	}
	return names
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

// pathIn returns an argument that is an absolute name, or a path from a root, as the
// answers spell it.
func pathIn(s *session.Session, argument, name string) (string, error) {
	for _, folder := range s.Folders() {
		absolute := name
		if !filepath.IsAbs(name) {
			absolute = folder.Root().Abs(name)
		}
		if path, inside := folder.Root().PathOf(absolute); inside && !filepath.IsAbs(name) {
			return path, nil // which folders have it is for the session to find out
		} else if inside {
			return answer.InFolder(folder.Name(), path), nil
		}
	}
	return "", badArgument(argument, "%s is outside the workspace %s", name, s.Root().Dir)
}
