package component

import (
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

// signatures reads each script by the rules of its language. Nothing is known of the
// calls in the markup.
func (r reader) signatures() *signature.Rules {
	return &signature.Rules{Readers: map[string]func(*signature.Reader, syntax.Node){
		scripts: func(s *signature.Reader, n syntax.Node) {
			table := r.tables[n.Kind()]
			s.Embedded(n, table.Grammar, table.Signatures)
		},
	}}
}
