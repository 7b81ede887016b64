package files

import "sextant/index/internal/locale"

// IsTranslation reports whether a file holds messages in another language than the
// project's own. Its path must name that language where such a name is expected.
func IsTranslation(file string) bool {
	code := locale.Of(file).Language
	return code != "" && code != locale.Base
}

// HoldsMessages reports whether a file holds text for users, in any language.
func HoldsMessages(file string) bool { return locale.InFolder(file) || locale.Of(file).Language != "" }
