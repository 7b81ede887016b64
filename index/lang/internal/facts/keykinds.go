package facts

// The kinds of key: the names that cross languages, and are found by a string rather than
// by scope. Package layer holds them. They are nodes, but are not among a file's Defs.
const (
	Route Kind = firstKeyKind + iota
	Message
	Setting
	Template
	Token // by which a container hands out a service
)

// firstKeyKind leaves room below it for more kinds of definition.
const firstKeyKind = 32

var keyKindNames = [...]string{"route", "message", "setting", "template", "token"}

// IsKey reports whether k is a kind of key.
func (k Kind) IsKey() bool { return k >= firstKeyKind }

// KeyKinds lists the kinds of key.
func KeyKinds() []Kind {
	kinds := make([]Kind, len(keyKindNames))
	for i := range kinds {
		kinds[i] = firstKeyKind + Kind(i)
	}
	return kinds
}
