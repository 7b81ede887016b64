package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/session"
	"sextant/lsp/internal/rpc"
)

const (
	cmdBuildContext = "sextant.buildContext"
	cmdCompleteNode = "sextant.completeNode"
	cmdDependencies = "sextant.dependencies"
	cmdDiagnostics  = "sextant.diagnostics"
	cmdGotoNode     = "sextant.gotoNode"
	cmdImpact       = "sextant.impact"
	cmdMap          = "sextant.map"
	cmdPullModel    = "sextant.pullModel"
	cmdReindex      = "sextant.reindex"
	cmdResolveGoal  = "sextant.resolveGoal"
	cmdResolvePlan  = "sextant.resolvePlan"
	cmdStatus       = "sextant.status"
)

var commands = map[string]command{
	cmdBuildContext: commandOf(call.buildContext, packMenu),
	cmdCompleteNode: commandOf(call.completeNode, completionMenu),
	cmdDependencies: commandOf(call.dependencies, dependenciesMenu),
	cmdDiagnostics:  commandOf(call.diagnostics, diagnosticsMenu),
	cmdGotoNode:     commandOf(call.gotoNode, nodeMenu),
	cmdImpact:       commandOf(call.impact, impactMenu),
	cmdMap:          commandOf(call.mapOf, mapMenu),
	cmdPullModel:    commandOf(call.pullModel, statusMenu),
	cmdReindex:      commandOf(call.reindex, statusMenu),
	cmdResolveGoal:  commandOf(call.resolveGoal, goalMenu),
	cmdResolvePlan:  commandOf(call.resolvePlan, planMenu),
	cmdStatus:       commandOf(call.status, statusMenu),
}

func commandNames() []string { return slices.Sorted(maps.Keys(commands)) }

// A command decodes its argument, does its work, and returns its result.
type command func(ctx context.Context, st state, params *protocol.ExecuteCommandParams) (any, error)

// commonArgs are the keys that every command takes.
type commonArgs struct {
	// URI is any file or folder. It picks the workspace folder.
	URI uri.URI `json:"uri,omitzero"`
	// Show has the server present the result, for a client with no plugin.
	Show bool `json:"show,omitzero"`
}

// An argument is the argument of any command. Each embeds commonArgs.
type argument interface {
	// where returns the URI that picks the workspace folder, which may be zero.
	where() uri.URI
	shown() bool
}

func (a commonArgs) where() uri.URI { return a.URI }
func (a commonArgs) shown() bool    { return a.Show }

// commandOf makes a command of its work, and of the menu that presents its result.
func commandOf[A argument, R any](run func(call, context.Context, A) (R, error), menuOf func(R) menu) command {
	return func(ctx context.Context, st state, params *protocol.ExecuteCommandParams) (any, error) {
		var args A
		if err := decodeArgument(params.Arguments, &args); err != nil {
			return nil, badParams(fmt.Errorf("%s: %w", params.Command, err))
		}
		c := st.callIn(args.where())
		result, err := run(c, ctx, args)
		if bad, ok := errors.AsType[*session.InputError](err); ok && bad.Field != "" && strings.HasPrefix(bad.Error(), bad.Field) {
			err = fmt.Errorf("%s: %w", params.Command, err) // name the command, since the message has only the name of its key
		} else if err == nil && args.shown() {
			m := menuOf(result)
			rpc.AfterReply(ctx, func() { c.client.present(m) })
		}
		return result, err
	}
}

func (st state) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	run, ok := commands[params.Command]
	if !ok {
		return nil, badParams(fmt.Errorf("unknown command %q: use one of %s", params.Command, strings.Join(commandNames(), ", ")))
	}
	result, err := run(ctx, st, params)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

func decodeArgument(raw []protocol.LSPAny, args any) error {
	// An empty Lua table arrives as a list.
	if len(raw) == 0 || len(raw) == 1 && string(raw[0]) == "[]" {
		return nil
	}
	err := json.Unmarshal(raw[0], args)
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case len(raw) > 1 || ok && mismatch.Field == "":
		return errors.New("expected one object as the argument")
	case ok:
		// The decoder's path to the key also names the structs that are embedded on the way.
		keys := slices.DeleteFunc(strings.Split(mismatch.Field, "."), func(name string) bool { return strings.HasSuffix(name, "Args") })
		return fmt.Errorf("%s cannot be a %s", strings.Join(keys, "."), mismatch.Value)
	}
	return err
}

// shownIn returns the common keys for a lens or a code action in a document.
func shownIn(u uri.URI) commonArgs { return commonArgs{URI: u, Show: true} }

// newCommand returns a command for the client to send back.
func newCommand(title, name string, args argument) protocol.Command {
	raw, _ := json.Marshal(args) // strings, numbers and ranges always encode
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{raw}}
}

// scopeOf converts a scope that is given as a path, a file name or a URI.
func scopeOf(scope string) session.Scope {
	if u, err := uri.Parse(scope); err == nil && strings.HasPrefix(scope, "file:") {
		return session.Scope(u.FsPath())
	}
	return session.Scope(scope)
}

// convert returns the results of f for each element. It never returns nil, which
// JSON would give as null.
func convert[T, U any](list []T, f func(T) U) []U {
	converted := make([]U, len(list))
	for i, element := range list {
		converted[i] = f(element)
	}
	return converted
}
