package main

import (
	"context"
	"os"
	"runtime"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"sextant/cmd/sextant/internal/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Run the server for coding agents on standard input and output",
		Long: `Run the Model Context Protocol server on standard input and output. A coding
agent starts this; see docs/agents.md. The workspace is around each -C, or else
each of the client's roots, $CLAUDE_PROJECT_DIR, or the current folder.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if term.IsTerminal(int(a.stdin.Fd())) {
				a.warn("this is for a coding agent to run: waiting for MCP messages (Ctrl-C ends it)")
			}
			if a.scope != "" {
				a.warn("--scope does not apply to the server: resolve_goal takes a scope")
			}
			ctx, stop := untilOrphaned(cmd.Context())
			defer stop()
			return mcp.Serve(ctx, &sdk.StdioTransport{}, mcp.Options{
				Dirs: a.dirs, ProjectDir: os.Getenv("CLAUDE_PROJECT_DIR"), Version: programVersion(), Log: os.Stderr,
			})
		},
	}
}

// untilOrphaned returns a context that ends when the parent process does. The input
// usually ends then too, but not if another of the parent's children holds the pipe.
func untilOrphaned(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if runtime.GOOS == "windows" {
		return ctx, cancel // where an orphan is given no new parent
	}
	go func(parent int) {
		defer cancel()
		for ctx.Err() == nil && os.Getppid() == parent {
			time.Sleep(time.Second)
		}
	}(os.Getppid())
	return ctx, cancel
}
