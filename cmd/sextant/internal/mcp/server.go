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
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sextant/engine/session"
)

// Options adjust [Serve].
type Options struct {
	// Dirs has a folder in each workspace. If it is empty, the client's roots decide. If the
	// client has none, ProjectDir does, or else the current folder.
	Dirs       []string
	ProjectDir string
	Version    string
	// Log is given warnings, and what a maintainer needs.
	Log io.Writer
}

const instructions = "Sextant locates code in this workspace. Start a task with resolve_goal, or with map if the code is new to you, " +
	"then read definitions with find_node. Every answer includes the files just written, and ends with the tree that it is from. " +
	"After you enter a git worktree, pass it as folder in every call. "

// Serve answers one client until its input or ctx ends.
func Serve(ctx context.Context, transport sdk.Transport, opts Options) error {
	w := &workspace{opts: opts, log: log.New(opts.Log, "sextant: ", 0)}
	defer w.close()
	paths := "Paths start at the tree's root or, if there are several, with its name."
	if len(opts.Dirs) > 0 {
		s, err := w.openUsual(nil)
		if err != nil {
			return err
		}
		if s.Name() != "" {
			paths = "Each path starts with the name of its folder:"
			for _, folder := range s.Folders() {
				paths += fmt.Sprintf(" %s/ is %s.", folder.Name(), folder.Root().Dir)
			}
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	server := sdk.NewServer(&sdk.Implementation{Name: "sextant", Title: "Sextant", Version: opts.Version}, &sdk.ServerOptions{
		Instructions: instructions + paths,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		InitializedHandler: func(_ context.Context, req *sdk.InitializedRequest) {
			// This gives the index a head start. The first call reports any error.
			go func() { _, _ = w.openUsual(w.askForRoots(ctx, req.Session, req.ClientCapabilities())) }()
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

// openUsual starts to index the trees of a call that names none. The session is only for their names.
func (w *workspace) openUsual(roots []string) (*session.Session, error) {
	h, err := w.homeOf(roots)
	if err != nil {
		return nil, err
	}
	s, release, err := w.acquire(w.usual(h, h.allowed()))
	if err == nil {
		release()
	}
	return s, err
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
	c, args, err := t.bind(req.Params.Arguments)
	if err != nil {
		return t.failure(err)
	}
	roots, askFirst := w.rootsFor(ctx, req)
	if askFirst != nil {
		return askFirst
	}
	h, err := w.homeOf(roots)
	if err != nil {
		return t.failure(err)
	}
	trees, othersExist, err := w.treesFor(h, args)
	if err != nil {
		return t.failure(err)
	}
	s, release, err := w.acquire(trees)
	if err != nil {
		return t.failure(err)
	}
	defer release()
	defer w.reportProgress(ctx, req)()
	if render, err := c.run(ctx, s); err != nil {
		result = t.failure(err)
	} else {
		result = &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: render(w.takeWarnings(s))}}}
	}

	// What is about the call, and no part of the answer, is a text of its own.
	var note page
	if c, ok := c.(noter); ok {
		c.addTo(&note)
	}
	describeSource(ctx, &note, s, othersExist)
	if len(args.unknown) > 0 {
		note.line("Ignored: %s. %s", strings.Join(args.unknown, ", "), t.usage(""))
	}
	result.Content = append(result.Content, &sdk.TextContent{Text: note.String()})
	return result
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
