package lua

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{Dynamic: true, Linked: true, Hooks: "__index", Guards: "pcall"}
