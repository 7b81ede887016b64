// Package lsp is Sextant's language server: the only code that knows about the
// protocol, URIs, or columns that are not bytes.
//
// Notifications change the server's state one at a time, in the order sent. A
// request takes a copy of that state in its turn and then runs concurrently, so
// it sees every change sent before it.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/session"
	"sextant/lsp/internal/rpc"
)

// ErrNoShutdown is returned when the client sent exit without shutdown, for
// which the protocol prescribes exit code 1.
var ErrNoShutdown = errors.New("the client sent exit without shutdown")

// Serve runs a language server until the client exits or ctx is done.
func Serve(ctx context.Context, in io.Reader, out, logTo io.Writer, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	logger := log.New(logTo, "sextant: ", 0)
	s := &server{ctx: ctx, quit: cancel, version: version, log: logger, conn: rpc.NewConn(in, out, logger)}
	err := s.conn.Run(ctx, s)
	cancel()

	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase = stopped
	for _, f := range s.state.folders {
		f.Close()
	}
	s.closing.Wait()
	return errors.Join(err, s.exitErr)
}

type server struct {
	ctx     context.Context
	quit    func()
	version string
	log     *log.Logger
	conn    *rpc.Conn
	closing sync.WaitGroup // folders that were removed and are still closing
	shown   shownDiagnostics

	mu      sync.Mutex // held while a message is taken, and guards the rest
	phase   phase
	exitErr error
	state   state
	// firstFolders are the workspace folders that initialize named.
	firstFolders []uri.URI
}

type phase int

const (
	created phase = iota
	initialized
	running
	stopped
)

// A request decodes its parameters, and returns the work to do on a state.
type request func(st state, params []byte) (rpc.Work, error)

var requests = map[string]request{
	protocol.MethodCallHierarchyIncomingCalls:       requestOf(state.incomingCalls),
	protocol.MethodCallHierarchyOutgoingCalls:       requestOf(state.outgoingCalls),
	protocol.MethodTextDocumentCodeAction:           requestOf(state.codeAction),
	protocol.MethodTextDocumentCodeLens:             requestOf(state.codeLens),
	protocol.MethodTextDocumentDefinition:           requestOf(state.definition),
	protocol.MethodTextDocumentHover:                requestOf(state.hover),
	protocol.MethodTextDocumentImplementation:       requestOf(state.implementation),
	protocol.MethodTextDocumentPrepareCallHierarchy: requestOf(state.prepareCallHierarchy),
	protocol.MethodTextDocumentReferences:           requestOf(state.references),
	protocol.MethodWorkspaceExecuteCommand:          requestOf(state.executeCommand),
	protocol.MethodWorkspaceSymbol:                  requestOf(state.workspaceSymbols),
}

var notifications = map[string]func(*server, []byte) error{
	protocol.MethodTextDocumentDidChange:              notificationOf((*server).didChange),
	protocol.MethodTextDocumentDidClose:               notificationOf((*server).didClose),
	protocol.MethodTextDocumentDidOpen:                notificationOf((*server).didOpen),
	protocol.MethodTextDocumentDidSave:                notificationOf((*server).didSave),
	protocol.MethodWorkspaceDidChangeConfiguration:    notificationOf((*server).didChangeConfiguration),
	protocol.MethodWorkspaceDidChangeWatchedFiles:     notificationOf((*server).didChangeWatchedFiles),
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: notificationOf((*server).didChangeWorkspaceFolders),
}

func requestOf[P, R any](handle func(state, context.Context, *P) (R, error)) request {
	return func(st state, raw []byte) (rpc.Work, error) {
		params, err := decode[P](raw)
		return func(ctx context.Context) (any, error) {
			result, err := handle(st, ctx, params)
			return result, protocolError(err)
		}, err
	}
}

func notificationOf[P any](handle func(*server, *P) error) func(*server, []byte) error {
	return func(s *server, raw []byte) error {
		params, err := decode[P](raw)
		if err != nil {
			return err
		}
		return handle(s, params)
	}
}

func decode[P any](raw []byte) (*P, error) {
	if len(raw) == 0 {
		return nil, badParams(errors.New("params are missing"))
	}
	params := new(P)
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, badParams(fmt.Errorf("bad params: %w", err))
	}
	return params, nil
}

func badParams(err error) error { return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error()) }

// protocolError gives a session's error the code that the protocol has for it.
func protocolError(err error) error {
	if _, bad := errors.AsType[*session.InputError](err); bad {
		return badParams(err)
	} else if errors.Is(err, session.ErrOutdated) {
		return protocol.ErrContentModified
	}
	return err
}

// Accept implements [rpc.Handler].
func (s *server) Accept(method string, params []byte) (rpc.Work, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	reply := func(result any) rpc.Work { return func(context.Context) (any, error) { return result, nil } }
	switch {
	case s.phase == stopped:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case method == protocol.MethodInitialize && s.phase != created:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case method == protocol.MethodInitialize:
		result, err := s.initialize(params)
		return reply(result), err
	case s.phase == created:
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "the first request must be initialize")
	case method == protocol.MethodShutdown:
		s.phase = stopped
		return reply(nil), nil
	}
	s.start()
	if accept, ok := requests[method]; ok {
		s.noticeDeletions()
		return accept(s.state, params)
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "unknown method %q", method)
}

// Notify implements [rpc.Handler].
func (s *server) Notify(method string, params []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case method == protocol.MethodExit:
		if s.phase != stopped {
			s.exitErr = ErrNoShutdown
		}
		s.conn.Stop()
		return nil
	case s.phase == created || s.phase == stopped:
		return errors.New("dropped: the server is not running")
	}
	s.start()
	if handle, ok := notifications[method]; ok {
		return handle(s, params)
	}
	if method == protocol.MethodInitialized || strings.HasPrefix(method, "$/") {
		return nil
	}
	return errors.New("unknown notification")
}

func (s *server) initialize(raw []byte) (*protocol.InitializeResult, error) {
	params, err := decode[protocol.InitializeParams](raw)
	if err != nil {
		return nil, err
	}
	s.phase = initialized
	s.state.client = newClient(s.ctx, s.conn, &params.Capabilities, s.log)
	s.state.client.pushSettings(params.InitializationOptions)
	s.firstFolders = initialFolders(params)
	if params.ProcessID != nil {
		go s.followEditor(int(*params.ProcessID))
	}

	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "sextant", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: s.state.client.encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true),
				Change:    new(protocol.TextDocumentSyncKindIncremental),
				Save:      protocol.Boolean(true),
			},
			CallHierarchyProvider:   protocol.Boolean(true),
			CodeActionProvider:      protocol.Boolean(true),
			CodeLensProvider:        &protocol.CodeLensOptions{ResolveProvider: new(false)},
			DefinitionProvider:      protocol.Boolean(true),
			HoverProvider:           protocol.Boolean(true),
			ImplementationProvider:  protocol.Boolean(true),
			ReferencesProvider:      protocol.Boolean(true),
			WorkspaceSymbolProvider: protocol.Boolean(true),
			ExecuteCommandProvider:  protocol.ExecuteCommandOptions{Commands: commandNames()},
			Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported:           new(true),
				ChangeNotifications: protocol.Boolean(true),
			}},
		},
	}, nil
}

// start opens the folders at the first message after initialize, since a client may
// not be asked for settings sooner. That message should be the initialized
// notification, but scripts tend to leave it out.
func (s *server) start() {
	if s.phase == initialized {
		s.phase = running
		s.setFolders(s.firstFolders)
	}
}
