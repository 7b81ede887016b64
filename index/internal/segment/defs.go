package segment

import (
	"strings"

	"sextant/index/internal/coding"
	"sextant/index/lang"
)

// Defs returns a file's definitions, without its fields.
func (s *Segment) Defs(file int) []lang.Def { return decodeDefs(s.part(file, partDefs), nil) }

// AllDefs returns a file's definitions, and then its fields.
func (s *Segment) AllDefs(file int) []lang.Def {
	return decodeDefs(s.part(file, partDefs), s.part(file, partFields))
}

// packKind puts a definition's kind, and whether it is a test, into one number.
func packKind(def lang.Def) int {
	if def.Test {
		return int(def.Kind)<<1 | 1
	}
	return int(def.Kind) << 1
}

func unpackKind(n int) (kind lang.Kind, test bool) { return lang.Kind(n >> 1), n&1 != 0 }

// Each stored definition starts with its packed kind, shifted left past these
// flags. They say whether numbers follow that most definitions do without.
const (
	hasContext = 1 << iota // it has a parent, or another owner than the one before
	hasLines               // it takes more than one line
	flagBits   = iota
)

// encodeDefs stores each definition as it differs from the one before. Of a name
// it stores only what follows the start that the two share, since a C header may
// define thousands of names with one long prefix. first is the number of defs[0].
func encodeDefs(defs []lang.Def, first int) []byte {
	if len(defs) == 0 {
		return nil
	}
	var body, all coding.Encoder
	var prev lang.Def
	textSize := 0
	text := func(s, before string) {
		shared := 0
		for shared < min(len(s), len(before)) && s[shared] == before[shared] {
			shared++
		}
		body.Int(shared)
		body.String(s[shared:])
		textSize += len(s)
	}
	for i, def := range defs {
		head := packKind(def) << flagBits
		if def.Parent >= 0 || def.Owner != prev.Owner {
			head |= hasContext
		}
		if def.Line != def.StartLine || def.EndLine != def.StartLine {
			head |= hasLines
		}
		body.Int(head)
		text(def.Name, prev.Name)
		if head&hasContext != 0 {
			body.Int(first + i - def.Parent)
			text(def.Owner, prev.Owner)
		}
		if head&hasLines != 0 {
			body.Int(def.Line - def.StartLine)
			body.Int(def.EndLine - def.StartLine)
		}
		for _, n := range [...]int{def.Start - prev.Start, def.NameStart - def.Start, def.End - def.Start, def.StartLine - prev.StartLine} {
			body.Int(n)
		}
		prev = def
	}
	all.Int(len(defs))
	all.Int(textSize)
	return append(all, body...)
}

// countDefs returns the length of a list that encodeDefs stored.
func countDefs(d coding.Decoder) int {
	if len(d) == 0 {
		return 0
	}
	return d.Int()
}

// decodeDefs reads two stored lists into one. Fields belong to types, so there are none
// without other definitions.
func decodeDefs(defs, fields []byte) []lang.Def {
	if len(defs) == 0 {
		return nil
	}
	return appendDefs(appendDefs(make([]lang.Def, 0, countDefs(defs)+countDefs(fields)), defs), fields)
}

func appendDefs(defs []lang.Def, d coding.Decoder) []lang.Def {
	if len(d) == 0 {
		return defs
	}
	count := d.Int()
	var names strings.Builder // all of them, in one allocation
	names.Grow(d.Int())
	text := func(before string) string {
		start := names.Len()
		names.WriteString(before[:d.Int()])
		names.Write(d.Bytes())
		return names.String()[start:]
	}
	var def lang.Def
	for range count {
		head := d.Int()
		def.Kind, def.Test = unpackKind(head >> flagBits)
		def.Name, def.Parent = text(def.Name), -1
		if head&hasContext != 0 {
			def.Parent = len(defs) - d.Int()
			def.Owner = text(def.Owner)
		}
		toName, toEnd := 0, 0
		if head&hasLines != 0 {
			toName, toEnd = d.Int(), d.Int()
		}
		def.Start += d.Int()
		def.NameStart, def.End = def.Start+d.Int(), def.Start+d.Int()
		def.StartLine += d.Int()
		def.Line, def.EndLine = def.StartLine+toName, def.StartLine+toEnd
		defs = append(defs, def)
	}
	return defs
}
