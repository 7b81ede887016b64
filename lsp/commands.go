package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const (
	cmdBuildContext = "sextant.buildContext"
	cmdCompleteNode = "sextant.completeNode"
	cmdDependencies = "sextant.dependencies"
	cmdGotoNode     = "sextant.gotoNode"
	cmdPullModel    = "sextant.pullModel"
	cmdReindex      = "sextant.reindex"
	cmdResolveGoal  = "sextant.resolveGoal"
	cmdResolvePlan  = "sextant.resolvePlan"
	cmdStatus       = "sextant.status"
)

var commands = map[string]func(call, context.Context, *arguments) (answer, error){
	cmdBuildContext: call.buildContext,
	cmdCompleteNode: call.completeNode,
	cmdDependencies: call.dependencies,
	cmdGotoNode:     call.gotoNode,
	cmdPullModel:    call.pullModel,
	cmdReindex:      call.reindex,
	cmdResolveGoal:  call.resolveGoal,
	cmdResolvePlan:  call.resolvePlan,
	cmdStatus:       call.status,
}

func commandNames() []string { return slices.Sorted(maps.Keys(commands)) }

// arguments holds the keys of all commands. Each reads those that it knows.
type arguments struct {
	URI   uri.URI `json:"uri,omitzero"`
	Show  bool    `json:"show,omitzero"`
	Scope string  `json:"scope,omitzero"`
	Limit *int    `json:"limit,omitzero"`

	Goal          string             `json:"goal,omitzero"`
	Text          string             `json:"text,omitzero"`
	Context       string             `json:"context,omitzero"`
	Type          string             `json:"type,omitzero"`
	MinConfidence *float64           `json:"minConfidence,omitzero"`
	Origin        *protocol.Location `json:"origin,omitzero"`
	Wait          bool               `json:"wait,omitzero"`
	Budget        *int               `json:"budget,omitzero"`

	Reference string `json:"reference,omitzero"`
	Prefix    string `json:"prefix,omitzero"`
	Strategy  string `json:"strategy,omitzero"`
	Reverse   bool   `json:"reverse,omitzero"`
	Depth     *int   `json:"depth,omitzero"`
	TestsOnly bool   `json:"testsOnly,omitzero"`

	Name string `json:"name,omitzero"`
}

// A call is a command, at work in the folder that it picked.
type call struct {
	state
	folder *folder
}

// An answer is a command's result, and how to present it if asked.
type answer struct {
	result any
	menu   menu
}

func (st state) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	run, ok := commands[params.Command]
	if !ok {
		return nil, badParams(fmt.Errorf("unknown command %q: use one of %s", params.Command, strings.Join(commandNames(), ", ")))
	}
	args, err := parseArguments(params.Arguments)
	if err != nil {
		return nil, badParams(fmt.Errorf("%s: %w", params.Command, err))
	}
	where := args.URI
	if where.IsZero() && args.Origin != nil {
		where = args.Origin.URI
	}

	c := call{st, st.folderFor(where)}
	answer, err := run(c, ctx, args)
	if err != nil {
		return nil, err
	}
	if args.Show {
		c.present(ctx, answer.menu)
	}
	return c.withURIs(answer.result)
}

func parseArguments(raw []protocol.LSPAny) (*arguments, error) {
	args := &arguments{}
	// An empty Lua table arrives as a list.
	if len(raw) == 0 || len(raw) == 1 && string(raw[0]) == "[]" {
		return args, nil
	}
	err := json.Unmarshal(raw[0], args)
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case len(raw) > 1 || ok && mismatch.Field == "":
		return nil, errors.New("expected one object as the argument")
	case ok:
		return nil, fmt.Errorf("%s cannot be a %s", mismatch.Field, mismatch.Value)
	case err != nil:
		return nil, err
	}
	for _, count := range []struct {
		key   string
		value *int
	}{{"limit", args.Limit}, {"depth", args.Depth}, {"budget", args.Budget}} {
		if count.value != nil && *count.value < 1 {
			return nil, fmt.Errorf("%s must be at least 1, not %d", count.key, *count.value)
		}
	}
	if c := value(args.MinConfidence); c < 0 || c > 1 {
		return nil, fmt.Errorf("minConfidence must be from 0 to 1, not %v", c)
	}
	return args, nil
}

// command returns a command for a lens or a code action in the document at u.
func command(title, name string, u uri.URI, args arguments) protocol.Command {
	args.URI, args.Show = u, true
	raw, _ := json.Marshal(args) // strings, numbers and ranges always encode
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{raw}}
}

// placeKeys are the keys under which results hold objects that have a path.
// A JSON plan's own keys may hold a "path" too, and are left as they came.
var placeKeys = []string{"files", "related", "subgoals", "node", "nodes", "alternatives", "tiers", "items", "skipped"}

// withURIs encodes a result, with a uri beside each path.
func (c call) withURIs(result any) (protocol.LSPAny, error) {
	raw, err := json.Marshal(result)
	if err != nil {
		return nil, err
	}
	var tree any
	dec := json.NewDecoder(bytes.NewReader(raw))
	dec.UseNumber()
	if err := dec.Decode(&tree); err != nil {
		return nil, err
	}

	var visit func(v any, ours bool)
	visit = func(v any, ours bool) {
		switch v := v.(type) {
		case []any:
			for _, element := range v {
				visit(element, ours)
			}
		case map[string]any:
			if path, ok := v["path"].(string); ok && ours {
				v["uri"] = c.folder.uriOf(path)
			}
			for _, key := range placeKeys {
				visit(v[key], key != "subgoals")
			}
		}
	}
	visit(tree, false)
	return json.Marshal(tree)
}
