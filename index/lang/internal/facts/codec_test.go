package facts

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func same(t *testing.T, what string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// A generator makes random facts that keep the invariants on which the encoding relies.
type generator struct{ *rand.Rand }

func some[T any](g generator, item func() T) []T {
	list := make([]T, g.IntN(6))
	for i := range list {
		list[i] = item()
	}
	return list
}

// name repeats itself often, since the encoding shortens repeated strings.
func (g generator) name() string { return []string{"", "a", "a.b", "b", "größe"}[g.IntN(5)] }
func (g generator) number() int  { return g.IntN(1 << g.IntN(20)) }
func (g generator) scope() Scope { return Scope(g.IntN(8) - 4) }
func (g generator) expr() ExprID { return ExprID(g.number()) }

func (g generator) ascending() []int { return slices.Sorted(slices.Values(some(g, g.number))) }

func (g generator) imports() []Import {
	return some(g, func() Import {
		return Import{Module: g.name(), Path: g.name(), Alias: g.name(), Scope: g.scope(), Flags: ImportFlags(g.IntN(256))}
	})
}

// exprs adds expressions, whose operands come before them.
func (g generator) exprs(earlier []Expr) []Expr {
	all := slices.Clone(earlier)
	for range g.IntN(8) {
		e := Expr{Op: Op(g.IntN(int(OpBuiltin) + 1)), N: int32(g.number())}
		if HasOperand(e.Op) {
			e.X = ExprID(g.IntN(len(all)))
		}
		all = append(all, e)
	}
	return all
}

func (g generator) links() (*Header, *Body, *Mentions) {
	h := &Header{
		Package: g.name(), Imports: g.imports(), Uses: g.imports(), Private: g.ascending(), Hidden: g.ascending(),
		Spaces: some(g, func() Space { return Space{Name: g.name(), Start: g.number(), End: g.number()} }),
	}
	b := &Body{
		Names: some(g, g.name), Exprs: g.exprs([]Expr{{}}),
		Calls: some(g, func() Call { return Call{Scope: g.scope(), Callee: g.expr(), Args: g.number()} }),
		Bases: some(g, func() Base { return Base{Scope: g.scope(), Type: g.expr(), Base: g.expr()} }),
		FieldSignatures: some(g, func() FieldSignature {
			return FieldSignature{Type: g.expr(), Scope: g.scope(), Origin: Origin(g.IntN(int(Assigned) + 1))}
		}),
		Signatures: some(g, func() Signature {
			return Signature{Def: g.number(), Type: g.expr(), Parameters: g.expr(), Receiver: g.expr(), MinArgs: g.number(), MaxArgs: g.number(), Shape: g.Uint32()}
		}),
	}
	m := &Mentions{Names: slices.Concat(b.Names, some(g, g.name)), Exprs: g.exprs(b.Exprs)}
	for _, offset := range g.ascending() {
		mention := Mention{Offset: int32(offset), Scope: g.scope(), Expr: g.expr(), Role: Role(g.IntN(int(Imported) + 1))}
		if slices.Contains([]Role{Called, Extended, Imported}, mention.Role) {
			mention.N = int32(g.IntN(3))
		}
		m.List = append(m.List, mention)
	}
	return h, b, m
}

func TestLinksSurviveEncoding(t *testing.T) {
	for seed := range uint64(300) {
		h, b, m := generator{rand.New(rand.NewPCG(seed, 0))}.links()
		links := EncodeLinks(h, b, m)
		same(t, fmt.Sprint("the header of seed ", seed), h, DecodeHeader(links))
		same(t, fmt.Sprint("the body of seed ", seed), b, DecodeBody(links))
		same(t, fmt.Sprint("the mentions of seed ", seed), m, DecodeMentions(links, b))
	}
}

func TestAFileWithoutLinksHasEmptyOnes(t *testing.T) {
	same(t, "header", &Header{}, DecodeHeader(nil))
	same(t, "body", &Body{}, DecodeBody(nil))
	same(t, "mentions", &Mentions{}, DecodeMentions(nil, &Body{}))
}

// The Links are the cache's own bytes, which may be unmapped while decoded facts are kept.
func TestDecodedFactsOutliveTheirBytes(t *testing.T) {
	h, b := &Header{Package: "shop"}, &Body{Names: []string{"total"}}
	m := &Mentions{Names: []string{"total", "tax"}}
	links := EncodeLinks(h, b, m)
	header, body, mentions := DecodeHeader(links), DecodeBody(links), DecodeMentions(links, b)
	clear(links)
	same(t, "header", h, header)
	same(t, "body", b, body)
	same(t, "mentions", m, mentions)
}
