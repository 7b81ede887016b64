// Package mcp offers Sextant to coding agents, over the Model Context Protocol. Each
// tool decodes its arguments, calls one method of a session, and renders the result
// as text that fits a number of tokens. See docs/agents.md.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sextant/engine/session"
)

// Options adjust [Serve].
type Options struct {
	// Dir is a folder in the workspace. If it is "", the client's roots decide, or
	// else the current folder does.
	Dir     string
	Version string
	// Log is given warnings, and what a maintainer needs.
	Log io.Writer
}

const instructions = "Sextant locates code in this workspace. Start a task with resolve_goal, " +
	"then read definitions with find_node. Every answer includes the files just written. " +
	"Paths start at the workspace's root."

// Serve answers one client until its input or ctx ends.
func Serve(ctx context.Context, transport sdk.Transport, opts Options) error {
	w := &workspace{fixedDir: opts.Dir, log: log.New(opts.Log, "sextant: ", 0)}
	defer w.close()
	if opts.Dir != "" {
		if _, err := w.open(opts.Dir); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	server := sdk.NewServer(&sdk.Implementation{Name: "sextant", Title: "Sextant", Version: opts.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		InitializedHandler: func(_ context.Context, req *sdk.InitializedRequest) {
			// This gives the index a head start. The first call reports any error.
			go func() { _, _ = w.session(ctx, w.askForRoots(ctx, req.Session, req.ClientCapabilities())) }()
		},
	})
	for _, t := range tools() {
		server.AddTool(t.describe(), func(call context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			// The server waits for its calls, so they must end when it does.
			call, cancel := context.WithCancel(call)
			defer cancel()
			defer context.AfterFunc(ctx, cancel)()
			return w.call(call, t, req), nil
		})
	}
	err := server.Run(ctx, transport)
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// call runs a tool. Whatever goes wrong is told to the agent, which can often put
// it right, rather than to its client.
func (w *workspace) call(ctx context.Context, t tool, req *sdk.CallToolRequest) (result *sdk.CallToolResult) {
	defer func() {
		if cause := recover(); cause != nil {
			w.log.Printf("%s: panic: %v\n%s", t.name, cause, debug.Stack())
			result = t.failure(fmt.Errorf("internal error: %v", cause))
		}
	}()
	run, err := t.bind(req.Params.Arguments)
	if err != nil {
		return t.failure(err)
	}
	roots, askFirst := w.rootsFor(ctx, req)
	if askFirst != nil {
		return askFirst
	}
	s, err := w.session(ctx, roots)
	if err != nil {
		return t.failure(err)
	}
	defer w.reportProgress(ctx, req)()
	answer, err := run(ctx, s)
	if err != nil {
		return t.failure(err)
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: answer(w.takeWarnings())}}}
}

// failure returns err as a tool error, with the form of a right call if an argument
// is at fault.
func (t tool) failure(err error) *sdk.CallToolResult {
	text := oneLine(err.Error())
	if bad, ok := errors.AsType[*session.InputError](err); ok && bad.Field != "" {
		text += "\n" + t.usage(bad.Field)
	}
	return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

// reportProgress tells a client that has asked for it how far indexing has come,
// which keeps some clients from giving up on a first index.
func (w *workspace) reportProgress(ctx context.Context, req *sdk.CallToolRequest) (stop func()) {
	token := req.Params.GetProgressToken()
	if token == nil {
		return func() {}
	}
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for reported := int64(0); ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
			if done := w.filesRead.Load(); done > reported {
				reported = done
				_ = req.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ // the answer matters, not this
					ProgressToken: token, Progress: float64(done), Total: float64(w.filesToRead.Load()), Message: "Indexing",
				})
			}
		}
	}()
	return stop
}
