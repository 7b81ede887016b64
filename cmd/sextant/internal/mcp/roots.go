package mcp

import (
	"context"
	"fmt"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.lsp.dev/uri"
)

// The server asks for the roots at each call, rather than listening for changes. That is
// quick, and a call can then never use roots that are out of date.
const (
	// From this version of the protocol on, a server sends no request. It answers a
	// call with what it wants to know, and the client calls again with that.
	firstWithoutRequests = "2026-07-28"
	rootsKey             = "roots"
	// rootsTimeout is for a client that offers roots and never sends them. It was
	// chosen by eye.
	rootsTimeout = 10 * time.Second
)

func (w *workspace) wantsRoots(client *sdk.ClientCapabilities) bool {
	return len(w.opts.Dirs) == 0 && client != nil && client.RootsV2 != nil && !w.rootsFailed.Load()
}

// rootsFor returns the folders in which the client works, or else the result that
// asks it for them.
func (w *workspace) rootsFor(ctx context.Context, req *sdk.CallToolRequest) (dirs []string, askFirst *sdk.CallToolResult) {
	switch client := req.ClientCapabilities(); {
	case req.ProtocolVersion() < firstWithoutRequests:
		return w.askForRoots(ctx, req.Session, client), nil
	case w.wantsRoots(client) && req.Params.InputResponses == nil:
		return nil, &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{rootsKey: &sdk.ListRootsParams{}}}
	}
	listed, _ := req.Params.InputResponses[rootsKey].(*sdk.ListRootsResult)
	return folders(listed), nil
}

func (w *workspace) askForRoots(ctx context.Context, peer *sdk.ServerSession, client *sdk.ClientCapabilities) []string {
	if !w.wantsRoots(client) {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, rootsTimeout)
	defer cancel()
	listed, err := peer.ListRoots(limited, nil)
	if err != nil && ctx.Err() == nil && !w.rootsFailed.Swap(true) {
		w.warn(fmt.Sprintf("the client did not send its roots (%v)", err))
	}
	return folders(listed)
}

// folders returns the roots that are on this machine. The list may be nil.
func folders(listed *sdk.ListRootsResult) (dirs []string) {
	if listed == nil {
		return nil
	}
	for _, root := range listed.Roots {
		if root == nil || !strings.HasPrefix(root.URI, "file:") {
			continue
		}
		if parsed, err := uri.Parse(root.URI); err == nil {
			dirs = append(dirs, parsed.FsPath())
		}
	}
	return dirs
}
