// Package syntax parses code with tree-sitter, and mends what is broken so that
// a fault spoils little. It holds all of Sextant's cgo. It knows which nodes are
// comments, literals or parts of a definition, but not what any node means.
package syntax

import (
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"

	"sextant/index/lang/internal/lazy"
)

// A Grammar is a tree-sitter grammar, and what parsing has to know about its
// nodes. Lists of node kinds are separated by spaces. Only Load or Scan is required.
// A kind whose name ends in "comment" is a comment.
type Grammar struct {
	Load func() *sitter.Language
	// Scan takes the place of Load where a few rules written by hand serve better
	// than a grammar. ScanKinds are the kinds of node that it makes.
	Scan      func(*Builder)
	ScanKinds string
	// ScansLiterals is set if the Text nodes that Scan makes are all the literals, and no more.
	ScansLiterals bool
	// Embedded gives the grammars of the scanned nodes that hold other code.
	Embedded map[string]*Grammar
	// Prepare overwrites, in a copy, what the grammar should not see. It must
	// not move any offset.
	Prepare func(text []byte) []byte

	// Opaque nodes hold nothing of interest, so their children are left out.
	Opaque string
	// Text nodes hold words but not code, as strings do.
	Text string
	// Wrappers belong to the one definition inside them, as "export" does.
	Wrappers string
	// Prefixes belong to the definition after them, as Rust's attributes do.
	Prefixes string

	// The rest only helps to mend broken code.

	// Literals are the nodes, other than Text, whose brackets do not count.
	Literals string
	// Directives are the preprocessor's nodes, which stand outside indentation.
	Directives string
	// Methods are the nodes that show, inside an error, that a class was lost.
	Methods string
	// RunOn are the nodes that a missing brace extends to the end of the file.
	RunOn string
	// EndedFunctions are the keywords that start a function which "end" closes.
	EndedFunctions string
	// ColonHeaders are the keywords of the statements that end in a colon.
	ColonHeaders string

	// once sets the fields below on first use, since most runs meet few languages.
	once         sync.Once
	language     *sitter.Language
	symbols      []symbol    // by tree-sitter's id, then one for errors
	flags        []uint8     // parallel to symbols
	fields       [256]string // by tree-sitter's id
	colonHeaders map[string]bool
	scanKinds    map[string]int // indexes into symbols
	parsers      sync.Pool      // for ParseOnly
}

// A symbol is a kind of node, and the lists of the Grammar that it is in.
type symbol struct {
	kind                               string
	comment, text, wrapper, prefix     bool
	literal, directive, method, runsOn bool
}

const errorKind = "ERROR"

func (g *Grammar) compile() {
	g.colonHeaders = lazy.Set(g.ColonHeaders)
	opaque, text, wrappers, prefixes := lazy.Set(g.Opaque), lazy.Set(g.Text), lazy.Set(g.Wrappers), lazy.Set(g.Prefixes)
	literals, directives, methods, runOn := lazy.Set(g.Literals), lazy.Set(g.Directives), lazy.Set(g.Methods), lazy.Set(g.RunOn)
	describe := func(kind string) symbol {
		return symbol{
			kind: kind, comment: strings.HasSuffix(kind, "comment"), text: text[kind], wrapper: wrappers[kind], prefix: prefixes[kind],
			literal: literals[kind], directive: directives[kind], method: methods[kind], runsOn: runOn[kind],
		}
	}
	if g.Scan != nil {
		g.compileScanKinds(describe)
		return
	}
	g.language = g.Load()
	for id := range sitter.Symbol(g.language.SymbolCount()) {
		var sym symbol
		var flags uint8
		if g.language.SymbolType(id) == sitter.SymbolTypeRegular {
			sym, flags = describe(g.language.SymbolName(id)), symbolNamed
			if sym.comment || opaque[sym.kind] {
				flags |= symbolOpaque
			}
		}
		g.symbols, g.flags = append(g.symbols, sym), append(g.flags, flags)
	}
	g.symbols, g.flags = append(g.symbols, symbol{kind: errorKind}), append(g.flags, symbolNamed)
	for id := 1; id < len(g.fields); id++ {
		if g.fields[id] = g.language.FieldName(id); g.fields[id] == "" {
			break
		}
	}
}

// Kinds lists the kinds of node by [Node.KindID]. Those with no name are "".
func (g *Grammar) Kinds() []string {
	g.once.Do(g.compile)
	kinds := make([]string, len(g.symbols))
	for i, s := range g.symbols {
		kinds[i] = s.kind
	}
	return kinds
}

// ParseOnly runs tree-sitter on text and drops the tree. It is a yardstick, so it uses tree-sitter
// in the usual way: with no arena, and with a parser that serves many files.
func (g *Grammar) ParseOnly(text []byte) {
	if g.Scan != nil {
		g.scan(text).Release()
		return
	}
	parser, ok := g.parsers.Get().(*sitter.Parser)
	if !ok {
		parser = g.newParser()
	}
	defer g.parsers.Put(parser)
	if parsed, err := parse(parser, text); err == nil {
		parsed.Close()
	}
}

// ParseAsWritten is [Grammar.Parse] with nothing prepared or mended, so that the tree is the
// one that tree-sitter makes of text. The caller must Release the root.
func (g *Grammar) ParseAsWritten(text []byte) (Node, error) { return g.parseRange(text, 0, len(text)) }
