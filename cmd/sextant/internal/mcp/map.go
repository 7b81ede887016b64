package mcp

import (
	"context"
	"slices"

	"sextant/engine/session"
)

// maxMapTokens keeps a map within what clients take, even where long names make long tokens.
const maxMapTokens = 6000

func mapTool() tool {
	return tool{
		name:        "map",
		description: "See a repository's parts, entry points and routes, or a file's outline. Use it in unfamiliar code, instead of ls and grep.",
		params: []param{
			{"path", text, "A folder or a file. Default the root.", false},
			{"budget", integer, "Most tokens, up to 6000. Default 1500.", false},
		},
		newCall: func() call { return &showMap{} },
	}
}

type showMap struct {
	Path   string `json:"path"`
	Budget *int   `json:"budget"`

	warnings []string
}

func (c *showMap) run(ctx context.Context, s *session.Session) (reply, error) {
	if c.Budget != nil {
		if err := checkRange("budget", *c.Budget, maxMapTokens); err != nil {
			return nil, err
		}
	}
	m, err := s.Map(ctx, session.MapRequest{Path: c.Path, Budget: c.Budget})
	if err != nil {
		return nil, err
	}
	return func(warnings []string) string {
		c.warnings = slices.Concat(warnings, m.Warnings)
		return m.Text
	}, nil
}

func (c *showMap) addTo(note *page) { note.warnings(c.warnings) }
