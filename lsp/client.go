package lsp

import (
	"context"
	"encoding/json"
	"log"
	"slices"
	"sync/atomic"

	"go.lsp.dev/protocol"

	"sextant/lsp/internal/markup"
	"sextant/lsp/internal/rpc"
)

// A client is the editor, and what it has said that it supports.
type client struct {
	ctx context.Context // ends with the server
	rpc protocol.Client
	// notify sends a notification that the protocol does not have.
	notify func(ctx context.Context, method string, params any) error
	log    *log.Logger

	encoding            protocol.PositionEncodingKind
	hoverStyle          markup.Style
	canConfigure        bool
	canRefreshLenses    bool
	canShowDocument     bool
	canShowProgress     bool
	takesCodeActions    bool // as opposed to bare commands
	takesAllSymbolKinds bool
	takesLenses         bool
	takesChanges        bool // the notification sextant/changed
	takesSettled        bool // the notification sextant/settled
	takesDiagnostics    bool
	takesRelated        bool // a diagnostic's links to other places
	dropsRepeats        bool // it hides a diagnostic that another server gives too

	tokens atomic.Int32                    // progress tokens handed out
	listed atomic.Pointer[menu]            // the last result, if the client cannot be told to open a file
	pushed atomic.Pointer[json.RawMessage] // the settings that the client last sent unasked
}

func newClient(ctx context.Context, conn *rpc.Conn, caps *protocol.ClientCapabilities, log *log.Logger) *client {
	workspace, window, text := value(caps.Workspace), value(caps.Window), value(caps.TextDocument)
	c := &client{
		ctx:                 ctx,
		rpc:                 conn.Client(),
		notify:              conn.Notify,
		log:                 log,
		encoding:            protocol.PositionEncodingKindUTF16,
		hoverStyle:          markup.Style{Markdown: slices.Contains(value(text.Hover).ContentFormat, protocol.MarkupKindMarkdown)},
		canConfigure:        value(workspace.Configuration),
		canRefreshLenses:    value(value(workspace.CodeLens).RefreshSupport),
		canShowDocument:     value(window.ShowDocument).Support,
		canShowProgress:     value(window.WorkDoneProgress),
		takesCodeActions:    value(text.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		takesAllSymbolKinds: value(workspace.Symbol).SymbolKind != nil,
		takesLenses:         text.CodeLens != nil || workspace.CodeLens != nil,
		takesDiagnostics:    text.PublishDiagnostics != nil,
		takesRelated:        value(value(text.PublishDiagnostics).RelatedInformation),
	}
	var own struct{ SextantChanged, SextantSettled, SextantDropsRepeats bool }
	if json.Unmarshal(caps.Experimental, &own) == nil {
		c.takesChanges, c.takesSettled, c.dropsRepeats = own.SextantChanged, own.SextantSettled, own.SextantDropsRepeats
	}
	known := []protocol.PositionEncodingKind{protocol.PositionEncodingKindUTF8, protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF32}
	for _, offered := range value(caps.General).PositionEncodings {
		if slices.Contains(known, offered) {
			c.encoding = offered
			break
		}
	}
	return c
}

// value returns what p points to, or the zero value.
func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

// logError logs a failure that the user need not see, unless it is only that
// the server is stopping.
func (c *client) logError(doing string, err error) {
	if err != nil && c.ctx.Err() == nil {
		c.log.Printf("%s: %v", doing, err)
	}
}

func (c *client) say(kind protocol.MessageType, message string) {
	params := &protocol.ShowMessageParams{Type: kind, Message: "Sextant: " + markup.Message(message)}
	c.logError("showing a message", c.rpc.ShowMessage(c.ctx, params))
}

func (c *client) warn(message string) {
	c.log.Print(markup.Line(message))
	c.say(protocol.MessageTypeWarning, message)
}

func (c *client) refreshLenses() {
	if c.canRefreshLenses {
		go func() { c.logError("refreshing lenses", c.rpc.CodeLensRefresh(c.ctx)) }()
	}
}
