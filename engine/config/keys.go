package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"sextant/engine/internal/spelling"
)

// A keyError is a fault in the setting that has some key.
type keyError struct {
	key string
	error
}

func (e keyError) Error() string { return e.key + ": " + e.error.Error() }

func badKey(key, format string, args ...any) error {
	return keyError{key, fmt.Errorf(format, args...)}
}

// joinKey writes the key of an entry in a table as TOML does.
func joinKey(table, name string) string {
	isBare := func(r rune) bool {
		return r == '_' || r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
	}
	if name == "" || strings.TrimFunc(name, isBare) != "" {
		name = strconv.Quote(name)
	}
	return strings.TrimPrefix(table+"."+name, ".")
}

// unknownName is the error for a name that is none of the known ones. It offers the nearest.
func unknownName(key, what, name string, known []string) error {
	const longest = 60 // a name beyond that is no typo, and is slow to compare
	typed := []rune(strings.ToLower(name))
	typed = typed[:min(len(typed), longest)]
	// "typescriptreact" is nearer to "typescript" than its length suggests.
	distance := func(candidate string) int {
		if len(candidate) > 1 && strings.HasPrefix(string(typed), candidate) || len(typed) > 1 && strings.HasPrefix(candidate, string(typed)) {
			return 1
		}
		return spelling.Distance(typed, []rune(candidate))
	}
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	return badKey(key, "unknown %s %.60q; the nearest is %q", what, name, nearest)
}

// withLine adds to the fault of a key the line on which a TOML text has that key.
func withLine(text []byte, err error) error {
	bad, ok := errors.AsType[keyError](err)
	if !ok {
		return err
	}
	var parser unstable.Parser
	line := 0
	// visit reads a table's heading or a key with its value, and returns the whole key.
	var visit func(key string, n *unstable.Node) string
	visit = func(key string, n *unstable.Node) string {
		for parts := n.Key(); parts.Next(); {
			if key = joinKey(key, string(parts.Node().Data)); key == bad.key && line == 0 {
				line = parser.Shape(parts.Node().Raw).Start.Line
			}
		}
		if n.Kind == unstable.KeyValue && n.Value().Kind == unstable.InlineTable {
			for entries := n.Value().Children(); entries.Next(); {
				visit(key, entries.Node())
			}
		}
		return key
	}
	parser.Reset(text)
	for table := ""; line == 0 && parser.NextExpression(); {
		if n := parser.Expression(); n.Kind == unstable.KeyValue {
			visit(table, n)
		} else {
			table = visit("", n)
		}
	}
	if line == 0 {
		return err
	}
	return lineError{fmt.Errorf("%w (line %d)", err, line), line}
}
