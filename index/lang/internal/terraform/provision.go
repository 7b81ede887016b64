package terraform

import "sextant/index/lang/internal/provision"

// The blocks "moved" and "removed" name an address because it has gone.
var provided = provision.Rules{Rescues: "moved removed"}
