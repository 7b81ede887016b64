package main_test

import (
	"encoding/json"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// tools observes the MCP server's tools and their arguments, and that each answers.
func (o *observer) tools() {
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{Capabilities: &sdk.ClientCapabilities{}})
	server, err := client.Connect(o.t.Context(), &sdk.CommandTransport{Command: o.command("mcp")}, nil)
	must(o.t, err)
	defer func() { _ = server.Close() }()
	list, err := server.ListTools(o.t.Context(), nil)
	must(o.t, err)

	// Each argument has a good value here, whichever tool takes it.
	values := object{
		"goal": "validate_token", "scope": "auth", "limit": 1, "budget": 500, "reference": "validate_token",
		"source": true, "reverse": true, "depth": 2, "paths": []string{"auth/oauth.py"},
	}
	for _, tool := range list.Tools {
		var schema struct {
			Properties map[string]struct{ Type string }
			Required   []string
		}
		must(o.t, json.Unmarshal([]byte(o.encode(tool.InputSchema)), &schema))
		o.add("mcp tool %s requires %v", tool.Name, slices.Sorted(slices.Values(schema.Required)))
		arguments := object{}
		for name, property := range schema.Properties {
			o.add("mcp tool %s argument %s has the type %s", tool.Name, name, property.Type)
			if value, ok := values[name]; ok {
				arguments[name] = value
			}
		}
		result, err := server.CallTool(o.t.Context(), &sdk.CallToolParams{Name: tool.Name, Arguments: arguments})
		must(o.t, err)
		o.add("mcp tool %s answers a good call: %v", tool.Name, !result.IsError)
	}
}
