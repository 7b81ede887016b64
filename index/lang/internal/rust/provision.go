package rust

import (
	"path"
	"strings"

	"sextant/index/lang/internal/provision"
)

var provided = provision.Rules{
	Universal: `clone default fmt eq ne cmp partial_cmp hash from into try_from try_into to_string to_owned
		serialize deserialize`,
	Overrides:    "for", // as in "impl Trait for Type"
	AlwaysMarked: true,
	Block:        "impl",
	Hooks:        "Deref",
	Generators:   "include!",
	Public:       "pub",
	Neighbours:   isInsideModule,
}

// isInsideModule reports whether the file user may be in the module that home is.
func isInsideModule(home, user string) bool {
	dir := strings.TrimSuffix(home, ".rs")
	if provision.Words("mod lib main").Has(path.Base(dir)) {
		dir = path.Dir(dir)
	}
	return dir == "." || strings.HasPrefix(user, dir+"/")
}
