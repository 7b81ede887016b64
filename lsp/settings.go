package lsp

import (
	"context"
	"encoding/json"
	"time"

	"go.lsp.dev/protocol"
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
		if settings := ownSettings(sections[settingsSection]); settings != nil {
			s.settings = settings
		}
	}
	s.configure(s.state.folders...)
	return nil
}

// configure gives folders their settings, from the client if it can be asked.
func (s *server) configure(folders ...*folder) {
	c, pushed := s.state.client, s.settings
	for _, f := range folders {
		f.configure(func(ctx context.Context) json.RawMessage {
			if pulled := c.settings(ctx, f); pulled != nil {
				return pulled
			}
			return pushed
		})
	}
}

// settings asks for a folder's settings. It returns nil if there are none.
func (c *client) settings(ctx context.Context, f *folder) json.RawMessage {
	if !c.canConfigure {
		return nil
	}
	item := protocol.ConfigurationItem{Section: new(settingsSection)}
	if !f.loose() {
		item.ScopeURI = &f.uri
	}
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
		// An empty Lua table arrives as a list. Anything else is for the
		// configuration to refuse by name.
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
	own, _ := json.Marshal(settings) // it was JSON a moment ago
	return own
}
