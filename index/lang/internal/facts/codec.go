package facts

import "encoding/binary"

// Links are the length of the header, the header, then the body. Both are
// sequences of varints and strings. A change here needs a new format version.

// opBits is how many low bits of a stored Expr hold its Op.
const opBits = 4

type encoder struct{ buf []byte }

func (e *encoder) int(v int)    { e.buf = binary.AppendUvarint(e.buf, uint64(v)) }
func (e *encoder) signed(v int) { e.buf = binary.AppendVarint(e.buf, int64(v)) }

func (e *encoder) string(s string) {
	e.int(len(s))
	e.buf = append(e.buf, s...)
}

// repeated writes s, or one byte if it is the same as an earlier string.
func (e *encoder) repeated(s, earlier string) {
	if s == earlier {
		e.int(0)
		return
	}
	e.int(len(s) + 1)
	e.buf = append(e.buf, s...)
}

// sorted writes ascending numbers as their differences.
func (e *encoder) sorted(values []int) {
	e.int(len(values))
	previous := 0
	for _, v := range values {
		e.int(v - previous)
		previous = v
	}
}

func (e *encoder) imports(imports []Import) {
	e.int(len(imports))
	var module string
	for _, imp := range imports {
		e.repeated(imp.Module, module)
		e.string(imp.Path)
		e.repeated(imp.Alias, LastName(imp.Path))
		e.signed(int(imp.Scope))
		e.int(int(imp.Flags))
		module = imp.Module
	}
}

// EncodeLinks returns the Links of a file.
func EncodeLinks(h *Header, b *Body) []byte {
	var head encoder
	head.string(h.Package)
	head.int(len(h.Spaces))
	for _, s := range h.Spaces {
		head.string(s.Name)
		head.int(s.Start)
		head.int(s.End)
	}
	head.imports(h.Imports)
	head.imports(h.Uses)
	head.sorted(h.Private)
	head.sorted(h.Hidden)

	var e encoder
	e.string(string(head.buf))
	e.body(b)
	return e.buf
}

func (e *encoder) body(b *Body) {
	e.int(len(b.Names))
	for _, name := range b.Names {
		e.string(name)
	}
	e.int(len(b.Exprs))
	for id, expr := range b.Exprs {
		e.int(int(expr.N)<<opBits | int(expr.Op))
		if HasOperand(expr.Op) {
			e.int(id - int(expr.X))
		}
	}
	e.int(len(b.Calls))
	var scope Scope
	for _, c := range b.Calls {
		e.signed(int(c.Scope - scope))
		e.int(int(c.Callee))
		e.int(c.Args)
		scope = c.Scope
	}
	e.int(len(b.Bases))
	for _, base := range b.Bases {
		e.signed(int(base.Scope))
		e.int(int(base.Type))
		e.int(int(base.Base))
	}
	e.int(len(b.Fields))
	for _, f := range b.Fields {
		e.int(f.Owner)
		e.string(f.Name)
		e.signed(int(f.Scope))
		e.int(int(f.Type))
	}
	e.int(len(b.Signatures))
	for _, s := range b.Signatures {
		for _, v := range [...]int{s.Def, int(s.Type), int(s.Receiver), s.MinArgs, s.MaxArgs} {
			e.int(v)
		}
	}
}

// A decoder reads what an encoder wrote. The store has checked that the bytes
// are intact. At the end it reads zeros, so that a file with no Links has an
// empty Header and Body.
type decoder struct {
	data []byte
	text string // one copy of data, which all decoded strings share
	at   int
}

func newDecoder(data []byte) *decoder { return &decoder{data: data, text: string(data)} }

func (d *decoder) int() int {
	v, size := binary.Uvarint(d.data[d.at:])
	d.at += size
	return int(v)
}

func (d *decoder) signed() int {
	v, size := binary.Varint(d.data[d.at:])
	d.at += size
	return int(v)
}

func (d *decoder) take(n int) string {
	d.at += n
	return d.text[d.at-n : d.at]
}

func (d *decoder) string() string { return d.take(d.int()) }
func (d *decoder) expr() ExprID   { return ExprID(d.int()) }

func (d *decoder) repeated(earlier string) string {
	if n := d.int(); n > 0 {
		return d.take(n - 1)
	}
	return earlier
}

func decodeList[T any](d *decoder, item func() T) []T {
	n := d.int()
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
	return decodeList(d, func() int { v += d.int(); return v })
}

func (d *decoder) imports() []Import {
	var module string
	return decodeList(d, func() Import {
		module = d.repeated(module)
		path := d.string()
		return Import{module, path, d.repeated(LastName(path)), Scope(d.signed()), ImportFlags(d.int())}
	})
}

func splitLinks(links []byte) (header, body []byte) {
	size, n := binary.Uvarint(links)
	return links[n : n+int(size)], links[n+int(size):]
}

// DecodeHeader reads the Header of a file's Links, and nothing after it.
func DecodeHeader(links []byte) *Header {
	header, _ := splitLinks(links)
	d := newDecoder(header)
	return &Header{
		Package: d.string(),
		Spaces:  decodeList(d, func() Space { return Space{d.string(), d.int(), d.int()} }),
		Imports: d.imports(),
		Uses:    d.imports(),
		Private: d.sorted(),
		Hidden:  d.sorted(),
	}
}

// DecodeBody reads the Body of a file's Links.
func DecodeBody(links []byte) *Body {
	_, body := splitLinks(links)
	d := newDecoder(body)
	id, scope := ExprID(-1), Scope(0)
	return &Body{
		Names: decodeList(d, d.string),
		Exprs: decodeList(d, func() Expr {
			id++
			v := d.int()
			e := Expr{Op: Op(v & (1<<opBits - 1)), N: int32(v >> opBits)}
			if HasOperand(e.Op) {
				e.X = id - d.expr()
			}
			return e
		}),
		Calls: decodeList(d, func() Call {
			scope += Scope(d.signed())
			return Call{scope, d.expr(), d.int()}
		}),
		Bases:      decodeList(d, func() Base { return Base{Scope(d.signed()), d.expr(), d.expr()} }),
		Fields:     decodeList(d, func() Field { return Field{d.int(), d.string(), Scope(d.signed()), d.expr()} }),
		Signatures: decodeList(d, func() Signature { return Signature{d.int(), d.expr(), d.expr(), d.int(), d.int()} }),
	}
}
