package dart_test

import (
	"fmt"
	"strings"
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/dart"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, dart.Languages(), langtest.Cases{
		Tests:    "test/fakes.dart app/integration_test/login.dart test_driver/app.dart lib/cart_test.dart",
		Source:   "lib/contest.dart lib/testing/clock.dart",
		Subjects: map[string]string{"test/cart_test.dart": "cart"},
		Frames: map[string]lang.Frame{
			"#0      Cart.total (package:shop/src/cart.dart:12:5)":                         {Path: "shop/lib/src/cart.dart", Line: 12, Function: "Cart.total"},
			"#1      new Cart.empty (file:///home/a b/bin/run.dart:3)":                     {Path: "/home/a b/bin/run.dart", Line: 3, Function: "Cart.empty"},
			"E/flutter ( 812): #2  _Page.build.<anonymous closure> (package:a/b.dart:7:1)": {Path: "a/lib/b.dart", Line: 7, Function: "_Page.build"},
			"test/cart_test.dart 9:5  main.<fn>":                                           {Path: "test/cart_test.dart", Line: 9, Function: "main"},
			"packages/shop/cart.dart 4:2  total":                                           {Path: "shop/lib/cart.dart", Line: 4, Function: "total"},
		},
		Comments: map[string]string{"a.dart": "«/// TODO: a»\nvar s = r'\\' '// no ${f(«/* b /* c */ */»)}'; «// d»\n"},
	})
}

// A file that is taken to have syntax errors gets no verdicts, so sound code must have none.
func TestFaults(t *testing.T) {
	faults := func(text string) int {
		return lang.DecodeHeader(lang.Detect("a.dart").Extract([]byte(text)).Links).Faults
	}
	for line := range strings.Lines(`var a = b is C ? -1 : d as E? ?? f?[0], g = h ? [1] : <int>[2];
		var a = b < c || d > e, f = g<H>(1), i = j >>> 2 >= k, l = List<int>.filled, m = #n.o, p = 1.5e-3 + .5;
		var a = {for (final (b, c) in d) if (b case int e when e > 0) e: ?c else ...?f}, g = (1, h: 2);
		var a = switch (b) { >= 1 && < 5 || null => c, D(:var e?, f: [_, ...]) when (e) => .g, {'h': final i as int} => throw j, };
		f() async* { await for (var a in b) { yield* a..c = 1..d()..[0] = 2; } e: do { continue e; } while (g); }
		f() { try { a(); } on B catch (c, d) { rethrow; } on E {} finally { assert(g, 'h'); } const I(); K(:l) = m; const j = 1; }
		f() { switch (a) { case B.c: case const D(): break; e: default: for (var i = 0, j = 1; i < j; i++, j--) ; } }
		(int, {String a})? f<T extends B<T>>(void c(int d), [E Function<F>(F)? g = h]) => <G>(G i) async => i;
		class A { A(this.b) : c = (b), super.d() {} factory A.e() = F<G>.h; int operator [](int i) => 0; external int get j; }
		@A() @b.C.d(1) library e.f; import 'g' if (dart.library.io == 'true') 'h' deferred as i show J hide K; part of l.m;`) {
		if faults(line) != 0 {
			t.Errorf("a fault is found in %s", line)
		}
	}
	for _, text := range []string{"class A { f() { }", "f() { a( }", "var a = 'b;\n", "f() { a b c; }", "/* a", "var a = ;", "f() {}}", "class A { int f( }"} {
		if faults(text) == 0 {
			t.Errorf("no fault is found in %s", text)
		}
	}
}

func TestNestingBeyondTheLimitIsReported(t *testing.T) {
	facts := lang.Detect("a.dart").Extract([]byte("var a = " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + ";\nf() {}"))
	if !strings.Contains(facts.Incomplete, "nested") || len(facts.Defs) != 2 {
		t.Errorf("got %d definitions and %q, want both and a word on the nesting", len(facts.Defs), facts.Incomplete)
	}
}

// BenchmarkRepeats reads texts that repeat one piece. The speed in bytes should not fall as they grow.
func BenchmarkRepeats(b *testing.B) {
	for _, piece := range []string{"(", "a<", "a.", "a+", "@a ", "final ", "'${", "a,", "()=>", "if(a)b;else ", "A Function()", "a?", "..a", "a(", "}", "a=1,", "case a:"} {
		for _, count := range []int{5_000, 50_000} {
			for _, start := range []string{"", "f(){var "} {
				text := []byte(start + strings.Repeat(piece, count))
				b.Run(fmt.Sprintf("%s%s/%d", start, piece, count), func(b *testing.B) {
					b.SetBytes(int64(len(text)))
					for b.Loop() {
						lang.Detect("a.dart").Extract(text)
					}
				})
			}
		}
	}
}

func FuzzScan(f *testing.F) { langtest.Fuzz(f) }
