package keyfile

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"sextant/index/lang/internal/layer"
)

// TOML reads a file up to its first fault. The key of a table, or a dotted key, is not split.
func TOML(text []byte) (entries []Entry) {
	var p unstable.Parser
	inTable := false
	for p.Reset(text); p.NextExpression(); {
		n := p.Expression()
		e := tomlEntry(n, 0)
		if n.Kind == unstable.ArrayTable { // whose keys repeat, as those of any list's items do
			e.Key = ""
		}
		if n.Kind == unstable.KeyValue && inTable {
			table := &entries[len(entries)-1]
			table.Entries, table.Whole.End = append(table.Entries, e), e.Whole.End
		} else {
			entries, inTable = append(entries, e), n.Kind != unstable.KeyValue
		}
	}
	return entries
}

func tomlEntry(n *unstable.Node, depth int) (e Entry) {
	var parts []string
	for keys := n.Key(); keys.Next(); {
		key := keys.Node()
		if parts = append(parts, string(key.Data)); len(parts) == 1 {
			e.At.Start = int(key.Raw.Offset)
		}
		e.At.End = int(key.Raw.Offset + key.Raw.Length)
	}
	e.Key, e.Whole = strings.Join(parts, "."), layer.Span{Start: e.At.Start, End: max(e.At.End, int(n.Raw.Offset+n.Raw.Length))}
	if n.Kind != unstable.KeyValue {
		return e
	}
	switch value := n.Value(); value.Kind {
	case unstable.InlineTable:
		for inner := value.Children(); depth < maxDepth && inner.Next(); {
			e.Entries = append(e.Entries, tomlEntry(inner.Node(), depth+1))
		}
	case unstable.Array:
	default:
		e.Value = strings.ReplaceAll(string(value.Data), "\r\n", "\n")
	}
	return e
}
