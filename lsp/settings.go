package lsp

import (
	"context"
	"encoding/json"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const (
	settingsSection = "sextant"
	// settingsTimeout bounds the wait for a client that never answers.
	settingsTimeout = 5 * time.Second
)

func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) error {
	// Some clients push every server's settings, so only our section counts.
	var sections map[string]json.RawMessage
	if json.Unmarshal(params.Settings, &sections) == nil {
		s.state.client.pushSettings(sections[settingsSection])
	}
	for _, f := range s.state.folders {
		f.Reload()
	}
	return nil
}

// pushSettings keeps the settings that the client has sent, if there are any.
func (c *client) pushSettings(raw []byte) {
	if settings := ownSettings(raw); settings != nil {
		c.pushed.Store(&settings)
	}
}

// settings returns those of a folder: from the client if it can be asked, and
// otherwise the last that it sent.
func (c *client) settings(ctx context.Context, folder *uri.URI) json.RawMessage {
	if pulled := c.pullSettings(ctx, folder); pulled != nil {
		return pulled
	}
	return value(c.pushed.Load())
}

// pullSettings asks for a folder's settings. It returns nil if there are none.
func (c *client) pullSettings(ctx context.Context, folder *uri.URI) json.RawMessage {
	if !c.canConfigure {
		return nil
	}
	item := protocol.ConfigurationItem{Section: new(settingsSection), ScopeURI: folder}
	ctx, cancel := context.WithTimeout(ctx, settingsTimeout)
	defer cancel()
	values, err := c.rpc.Configuration(ctx, &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{item}})
	if err != nil || len(values) != 1 {
		c.logError("asking for the settings", err)
		return nil
	}
	return ownSettings(values[0])
}

// ownSettings returns the server's part of a settings object, which may be
// wrapped in its section's name. It returns nil for no settings at all.
func ownSettings(raw []byte) json.RawMessage {
	var settings map[string]json.RawMessage
	if err := json.Unmarshal(raw, &settings); err != nil {
		// Lua sends an empty table as an empty list. Any other value that is not an object
		// is passed on, so that package config can say what is wrong with it.
		if len(raw) == 0 {
			return nil
		} else if string(raw) != "[]" {
			return raw
		}
		settings = map[string]json.RawMessage{}
	}
	if settings == nil {
		return nil
	}
	if inner, ok := settings[settingsSection]; ok {
		return ownSettings(inner)
	}
	delete(settings, "server")
	delete(settings, "trace")
	own, _ := json.Marshal(settings) // it cannot fail, since the value was decoded from JSON
	return own
}
