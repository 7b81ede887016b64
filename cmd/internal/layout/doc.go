// Package layout holds only tests. They check the rules of
// docs/dev/architecture.md on where code lives and what it may import.
package layout
