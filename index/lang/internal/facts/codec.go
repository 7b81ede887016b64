package facts

import (
	"slices"

	"sextant/index/internal/coding"
)

// Links are the header and the body, each after its length, then the mentions. All
// are sequences of varints and strings. A change here needs a new format version.

// A stored Expr holds its Op as the remainder of a division by opCodes.
const opCodes = int(OpBuiltin) + 1

// A stored Mention holds its Role as the remainder of a division by roleCodes. If an N
// that is not zero follows, numberedRoles is added to the Role.
const (
	numberedRoles = Imported - Called + 1
	roleCodes     = int(Imported + numberedRoles + 1)
)

// originBits is how many low bits of a stored FieldSignature hold its Origin.
const originBits = 2

const _ = 1<<originBits - 1 - Assigned // the last Origin must fit

type encoder struct{ coding.Encoder }

// repeated writes s, or one byte if it is the same as an earlier string.
func (e *encoder) repeated(s, earlier string) {
	if s == earlier {
		e.Int(0)
		return
	}
	e.Int(len(s) + 1)
	e.Encoder = append(e.Encoder, s...)
}

// sorted writes ascending numbers as their differences.
func (e *encoder) sorted(values []int) {
	e.Int(len(values))
	previous := 0
	for _, v := range values {
		e.Int(v - previous)
		previous = v
	}
}

func (e *encoder) imports(imports []Import) {
	e.Int(len(imports))
	var module string
	for _, imp := range imports {
		e.repeated(imp.Module, module)
		e.String(imp.Path)
		e.repeated(imp.Alias, LastName(imp.Path))
		e.Signed(int(imp.Scope))
		if e.Int(int(imp.Flags)); imp.Has(Wildcard) {
			e.String(imp.Except)
		}
		module = imp.Module
	}
}

// EncodeLinks returns the Links of a file.
func EncodeLinks(h *Header, b *Body, m *Mentions) []byte {
	var head encoder
	head.String(h.Package)
	head.Int(len(h.Spaces))
	for _, s := range h.Spaces {
		head.String(s.Name)
		head.Int(s.Start)
		head.Int(s.End)
	}
	head.imports(h.Imports)
	head.imports(h.Uses)
	head.sorted(h.Private)
	head.sorted(h.Hidden)
	head.sorted(h.Ambient)
	head.Int(h.Faults)

	var body, e encoder
	body.body(b)
	e.Bytes(head.Encoder)
	e.Bytes(body.Encoder)
	e.names(m.Names[len(b.Names):])
	e.exprs(m.Exprs, len(b.Exprs))
	e.mentions(m.List)
	return e.Encoder
}

func (e *encoder) names(names []string) {
	e.Int(len(names))
	for _, name := range names {
		e.String(name)
	}
}

// exprs writes the expressions from an index on.
func (e *encoder) exprs(exprs []Expr, first int) {
	e.Int(len(exprs) - first)
	for id := first; id < len(exprs); id++ {
		expr := exprs[id]
		e.Int(int(expr.N)*opCodes + int(expr.Op))
		if HasOperand(expr.Op) {
			e.Int(id - int(expr.X))
		}
	}
}

// mentions writes for each the step to its offset, with a bit for whether its
// scope differs from the last, and then its expression with its role.
func (e *encoder) mentions(list []Mention) {
	e.Int(len(list))
	var last Mention
	for _, m := range list {
		if step := int(m.Offset-last.Offset) << 1; m.Scope == last.Scope {
			e.Int(step)
		} else {
			e.Int(step | 1)
			e.Signed(int(m.Scope - last.Scope))
		}
		if m.N == 0 {
			e.Int(int(m.Expr)*roleCodes + int(m.Role))
		} else {
			e.Int(int(m.Expr)*roleCodes + int(m.Role+numberedRoles))
			e.Int(int(m.N))
		}
		last = m
	}
}

func (e *encoder) body(b *Body) {
	e.names(b.Names)
	e.exprs(b.Exprs, 0)
	e.Int(len(b.Calls))
	var scope Scope
	for _, c := range b.Calls {
		e.Signed(int(c.Scope - scope))
		e.Int(int(c.Callee))
		e.Int(c.Args)
		scope = c.Scope
	}
	e.Int(len(b.Bases))
	for _, base := range b.Bases {
		e.Signed(int(base.Scope))
		e.Int(int(base.Type))
		e.Int(int(base.Base))
	}
	e.Int(len(b.FieldSignatures))
	for _, s := range b.FieldSignatures {
		e.Int(int(s.Type)<<originBits | int(s.Origin))
		e.Signed(int(s.Scope))
	}
	e.Int(len(b.Signatures))
	for _, s := range b.Signatures {
		for _, v := range [...]int{s.Def, int(s.Type), int(s.Parameters), int(s.Receiver), s.MinArgs, s.MaxArgs, int(s.Shape)} {
			e.Int(v)
		}
	}
}

// A decoder reads what an encoder wrote.
type decoder struct {
	coding.Decoder
	text string // one copy of all the bytes, which the decoded strings share
}

func newDecoder(data []byte) *decoder { return &decoder{data, string(data)} }

func (d *decoder) take(n int) string {
	start := len(d.text) - len(d.Decoder)
	d.Take(n)
	return d.text[start : start+n]
}

func (d *decoder) string() string { return d.take(d.Int()) }
func (d *decoder) expr() ExprID   { return ExprID(d.Int()) }

func (d *decoder) repeated(earlier string) string {
	if n := d.Int(); n > 0 {
		return d.take(n - 1)
	}
	return earlier
}

func decodeList[T any](d *decoder, item func() T) []T {
	n := d.Int()
	if n == 0 {
		return nil
	}
	list := make([]T, n)
	for i := range list {
		list[i] = item()
	}
	return list
}

func (d *decoder) sorted() []int {
	v := 0
	return decodeList(d, func() int { v += d.Int(); return v })
}

func (d *decoder) imports() []Import {
	var module string
	return decodeList(d, func() Import {
		module = d.repeated(module)
		path := d.string()
		imp := Import{Module: module, Path: path, Alias: d.repeated(LastName(path)), Scope: Scope(d.Signed()), Flags: ImportFlags(d.Int())}
		if imp.Has(Wildcard) {
			imp.Except = d.string()
		}
		return imp
	})
}

// noLinks stands in for the Links of a file that has none.
var noLinks = EncodeLinks(&Header{}, &Body{}, &Mentions{})

func splitLinks(links []byte) (header, body, mentions []byte) {
	if len(links) == 0 {
		links = noLinks
	}
	rest := coding.Decoder(links)
	header = rest.Bytes()
	body = rest.Bytes()
	return header, body, rest
}

// DecodeHeader reads the Header of a file's Links, and nothing after it.
func DecodeHeader(links []byte) *Header {
	header, _, _ := splitLinks(links)
	d := newDecoder(header)
	return &Header{
		Package: d.string(),
		Spaces:  decodeList(d, func() Space { return Space{d.string(), d.Int(), d.Int()} }),
		Imports: d.imports(),
		Uses:    d.imports(),
		Private: d.sorted(),
		Hidden:  d.sorted(),
		Ambient: d.sorted(),
		Faults:  d.Int(),
	}
}

// DecodeBody reads the Body of a file's Links.
func DecodeBody(links []byte) *Body {
	_, body, _ := splitLinks(links)
	d := newDecoder(body)
	scope := Scope(0)
	return &Body{
		Names: decodeList(d, d.string),
		Exprs: d.exprs(nil),
		Calls: decodeList(d, func() Call {
			scope += Scope(d.Signed())
			return Call{scope, d.expr(), d.Int()}
		}),
		Bases: decodeList(d, func() Base { return Base{Scope(d.Signed()), d.expr(), d.expr()} }),
		FieldSignatures: decodeList(d, func() FieldSignature {
			v := d.Int()
			return FieldSignature{ExprID(v >> originBits), Scope(d.Signed()), Origin(v & (1<<originBits - 1))}
		}),
		Signatures: decodeList(d, func() Signature {
			return Signature{d.Int(), d.expr(), d.expr(), d.expr(), d.Int(), d.Int(), uint32(d.Int())}
		}),
	}
}

// exprs returns earlier, followed by the expressions that it reads.
func (d *decoder) exprs(earlier []Expr) []Expr {
	all := make([]Expr, len(earlier)+d.Int())
	for id := copy(all, earlier); id < len(all); id++ {
		v := d.Int()
		all[id] = Expr{Op: Op(v % opCodes), N: int32(v / opCodes)}
		if HasOperand(all[id].Op) {
			all[id].X = ExprID(id) - d.expr()
		}
	}
	return all
}

// DecodeMentions reads the Mentions of a file's Links, given their Body.
func DecodeMentions(links []byte, b *Body) *Mentions {
	_, _, mentions := splitLinks(links)
	d := newDecoder(mentions)
	var m Mention
	return &Mentions{
		Names: slices.Concat(b.Names, decodeList(d, d.string)),
		Exprs: d.exprs(b.Exprs),
		List: decodeList(d, func() Mention {
			step := d.Int()
			if m.Offset += int32(step >> 1); step&1 != 0 {
				m.Scope += Scope(d.Signed())
			}
			v := d.Int()
			m.Expr, m.Role, m.N = ExprID(v/roleCodes), Role(v%roleCodes), 0
			if m.Role > Imported {
				m.Role, m.N = m.Role-numberedRoles, int32(d.Int())
			}
			return m
		}),
	}
}
