// Package released checks that the Go API of every release still compiles. Each
// of its test files is written by recordapi, and uses every exported name of one
// release with the type that it had. See docs/compatibility.md.
package released
