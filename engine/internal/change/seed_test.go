package change

import "flag"

// The properties are tried on the same inputs each time, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }
