package speed

import (
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// agentCall times resolve_goal, each call of which checks every file for changes.
func (b *bench) agentCall() (err error) {
	transport := &mcp.CommandTransport{Command: b.command(b.corpus.root.Dir, b.CacheDir, "mcp")}
	agent, err := mcp.NewClient(&mcp.Implementation{Name: "sextant-eval"}, nil).Connect(b.ctx, transport, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, agent.Close()) }()
	times, err := timeEach(1+commandRuns, func(run int) error {
		goal := map[string]string{"goal": title(b.Goals[run%len(b.Goals)])}
		result, err := agent.CallTool(b.ctx, &mcp.CallToolParams{Name: "resolve_goal", Arguments: goal})
		if err == nil && result.IsError {
			err = errors.New("resolve_goal failed for " + goal["goal"])
		}
		return err
	})
	if err != nil {
		return err
	}
	// The first call waits for the index.
	return b.printAgainstScan("`resolve_goal` over MCP", percentile(times[1:], 50), b.limit(0.35, 1.5))
}
