package sql

import (
	"slices"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// The tree-sitter grammar finds errors in most real files, since each database has
// a dialect of its own. The words before a name say enough, in all of them.

const kinds = "file comment statement table type routine object defined reference call local name"

// A statement is a run of tokens.
type statement []token

// at returns a token, or one that matches nothing.
func (s statement) at(i int) token {
	if i < 0 || i >= len(s) {
		return token{}
	}
	return s[i]
}

func scan(b *syntax.Builder) {
	for rest := statement(tokenize(b, nil, 0, len(b.Text), false)); len(rest) > 0; {
		kind, name := rest.creates()
		s := rest[:rest.length(b.Text, kind == "routine")]
		rest = rest[len(s):]
		b.Open(kind, s[0].start)
		from := 0
		if kind != "statement" && s.at(name).isName {
			from = s.addName(b, "defined", name)
		}
		s.addReferences(b, from, kind)
		b.Close(s[len(s)-1].end)
	}
}

// maxModifiers is how many tokens may stand between CREATE and what it creates.
// MySQL's dumps need a dozen.
const maxModifiers = 16

// creates returns the kind of node for the first statement, and where its name is.
func (s statement) creates() (kind string, name int) {
	for i := 1; s[0].text == "create" && i <= maxModifiers && kind == "" && s.at(i).text != ";"; i++ {
		switch name = i + 1; s.at(i).text {
		case "table", "view":
			kind = "table"
		case "type", "domain":
			kind = "type"
		case "function", "procedure", "proc", "trigger", "aggregate":
			kind = "routine"
		case "index", "sequence":
			kind = "object"
		case "as", "on", "for", "(":
			return "statement", 0
		}
	}
	for conditions()[s.at(name).text] {
		name++
	}
	if kind == "" || s.at(name).text == "on" { // an index need have no name
		return "statement", 0
	}
	return kind, name
}

var (
	// conditions may stand between a keyword and the name that it introduces.
	conditions = lazy.Words("concurrently exists if lateral not only table")
	// unopened are the words that follow END in a block which neither BEGIN nor CASE
	// opened, as in "END IF".
	unopened = lazy.Words("for if loop repeat while")
	// aboutCreate are the first words of the statements that mention CREATE but create
	// nothing.
	aboutCreate = lazy.Words("alter audit deny grant revoke show")
)

// length counts the tokens of the first statement. A routine's own semicolons are
// in dollar quotes, or between BEGIN and END.
func (s statement) length(text []byte, isRoutine bool) int {
	depth := 0
	for i, t := range s {
		startsLine := i > 0 && text[t.start-1] == '\n'
		switch {
		case isRoutine && t.inBody:
		case i > 0 && t.text == "create" && (startsLine || t.inBody || !isRoutine && !aboutCreate()[s[0].text]),
			startsLine && (t.text == "go" || t.text == "delimiter"):
			return i
		case t.text == ";" && depth <= 0:
			return i + 1
		case !isRoutine:
		case t.text == "begin" && s.at(i+1).text != "tran" && s.at(i+1).text != "transaction", t.text == "case" && s.at(i-1).text != "end":
			depth++
		case t.text == "end" && !unopened()[s.at(i+1).text]:
			depth--
		}
	}
	return len(s)
}

// addName adds a node for the dotted name at i, and returns the index after it.
func (s statement) addName(b *syntax.Builder, kind string, i int) int {
	b.Open(kind, s[i].start)
	b.Leaf("name", s[i].start, s[i].end)
	for ; s.at(i+1).text == "." && s.at(i+2).isName; i += 2 {
		b.Leaf("name", s[i+2].start, s[i+2].end)
	}
	b.Close(s[i].end)
	return i + 1
}

var (
	// introducers come before the name of a table, a type or a routine.
	introducers = lazy.Words("call exec execute from function index into join procedure references returns sequence setof table trigger truncate type update view")
	// reserved words are no names, even after an introducer or before a bracket.
	reserved = lazy.Words(`all and any as cascade check default else exists function in index key no not null of on or
		procedure restrict select set then unique using values when where`)
	// fromEnders end the list of tables after FROM.
	fromEnders = lazy.Words("; except group having intersect limit order returning select set union where window")
	// notFromTables are the functions that write FROM between their arguments.
	notFromTables = lazy.Words("extract overlay substring trim")
)

// A level is the inside of a pair of brackets, or of a statement.
type level struct {
	opener string // the word before the bracket
	inFrom bool
}

// addReferences adds a node for each name, from an index on, that refers to a table, a
// type or a routine. The words around a name tell that.
func (s statement) addReferences(b *syntax.Builder, from int, kind string) {
	levels := []level{{}}
	// In these statements the first ON comes before a table.
	awaitsOn := s[0].text == "grant" || slices.ContainsFunc(s[:min(len(s), 4)], func(t token) bool {
		return t.text == "index" || t.text == "trigger" || t.text == "policy"
	})
	expected := false // whether the next name is a reference
	for i := from; i < len(s); i++ {
		t, top := s[i], &levels[len(levels)-1]
		isName := t.isName && !reserved()[t.text]
		switch {
		case expected && conditions()[t.text]:
			continue
		case isName && s.at(i+1).text == "as" && s.at(i+2).text == "(" && slices.Contains([]string{"with", "recursive", ","}, s.at(i-1).text):
			b.Leaf("local", t.start, t.end)
		case isName && (expected || !introducers()[t.text] && (s.isCall(i) || s.isType(i, kind == "table" && len(levels) == 2))):
			i = s.addName(b, s.referenceKind(i, expected), i) - 1
			expected = false
			continue
		case t.text == "(":
			levels = append(levels, level{opener: s.at(i - 1).text})
		case t.text == ")" && len(levels) > 1:
			levels = levels[:len(levels)-1]
		case t.text == "from":
			top.inFrom = !notFromTables()[top.opener] && s.at(i-1).text != "distinct"
			expected = top.inFrom
			continue
		case t.text == "on" && awaitsOn:
			awaitsOn, expected = false, true
			continue
		case fromEnders()[t.text]:
			top.inFrom = false
		}
		// "ON DUPLICATE KEY UPDATE" is followed by a column.
		expected = introducers()[t.text] && s.at(i-1).text != "key" && s.at(i-1).text != "." || t.text == "," && top.inFrom
	}
}

// referenceKind tells the call of a routine from a table with a list of columns.
func (s statement) referenceKind(i int, introduced bool) string {
	switch s.at(i - 1).text {
	case "call", "exec", "execute":
		return "call"
	case "from", "join":
		introduced = false
	}
	if s.isCall(i) && (!introduced || s.at(i-2).text == "execute") {
		return "call"
	}
	return "reference"
}

// isCall reports whether the dotted name at i has arguments, and is no alias or key.
func (s statement) isCall(i int) bool {
	if before := s.at(i - 1).text; before == "as" || before == "key" || before == "." {
		return false
	}
	for s.at(i+1).text == "." && s.at(i+2).isName {
		i += 2
	}
	return s.at(i+1).text == "("
}

// isType reports whether the name at i follows "::", or the name of a column.
func (s statement) isType(i int, inColumns bool) bool {
	before, first := s.at(i-1), s.at(i-2).text
	return before.text == ":" && first == ":" ||
		inColumns && before.isName && !reserved()[before.text] && before.text != "constraint" && (first == "(" || first == ",")
}
