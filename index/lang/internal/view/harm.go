package view

import (
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// libraryFolders hold the templates with which a project overrides those of a library.
var libraryFolders = lazy.Words(`account admin bundles devise django errors kaminari registration rest_framework
	socialaccount vendor Areas Identity`)

func harm(l layer.Loss) layer.Harm {
	folder, _, _ := strings.Cut(l.Was.Key, "/")
	switch {
	case l.Sure && len(l.Now) > 0:
		return layer.Harmless
	case strings.HasSuffix(l.Style, Implied) && l.Style != Action+Implied:
		return layer.Harmless
	case !l.Sure || libraryFolders()[folder]:
		return layer.Doubtful
	}
	return layer.Fatal
}
