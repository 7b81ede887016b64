package message

import (
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// libraryScopes start the keys for which Rails, Devise and Laravel have texts of their own.
var libraryScopes = lazy.Words(`activemodel activerecord date datetime devise errors helpers number support time
	auth pagination passwords validation`)

func harm(l layer.Loss) layer.Harm {
	format := parseStyle(l.Was.Style).Formats
	// A program shows the key of a message that it lacks, which does no harm if that is the text.
	if parseStyle(l.Style).Loose && format != Apple || format == Gettext || format == Qt || l.Text == l.Was.Key || strings.Contains(l.Was.Key, " ") {
		return layer.Harmless
	}
	if len(l.Now) > 0 {
		_, rank := Shelf(l.Was.Path)
		if _, bestLeft := Shelf(l.Now[0].Path); bestLeft <= rank {
			return layer.Harmless
		}
		return layer.Doubtful // only translations have it, and none stands in for the original
	}
	scope, _, isScoped := strings.Cut(l.Was.Key, ".")
	if !l.Sure || isScoped && libraryScopes()[scope] || strings.Contains(l.Key, "::") || strings.Contains(l.Was.Path, "vendor/") {
		return layer.Doubtful
	}
	return layer.Fatal
}
