package pack

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	mdtext "github.com/yuin/goldmark/text"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/canceltest"
	"sextant/engine/internal/rank"
	"sextant/index"
	"sextant/index/embed"
	"sextant/index/embed/embedtest"
	"sextant/index/files"
)

type tree = map[string]string

// indexed returns a workspace of some files.
func indexed(t *testing.T, contents tree, embedder index.Embedder) *index.Workspace {
	t.Helper()
	root := files.Root{Dir: t.TempDir()}
	for name, text := range contents {
		if err := os.MkdirAll(filepath.Dir(root.Abs(name)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(root.Abs(name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	ws := index.Open(root, index.Options{CacheDir: t.TempDir(), MaxFileSize: 1 << 20, Embedder: embedder})
	t.Cleanup(func() { _ = ws.Close() })
	if _, err := ws.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
	return ws
}

// packer indexes some files, and returns a function that packs them.
func packer(t *testing.T, contents tree, embedder index.Embedder) func(req rank.Request, budget int) *answer.Pack {
	t.Helper()
	ws := indexed(t, contents, embedder)
	return func(req rank.Request, budget int) (p *answer.Pack) {
		t.Helper()
		cfg := config.Default()
		cfg.Context.Budget = budget
		if err := ws.View(t.Context(), func(s *index.Snapshot) (err error) {
			p, err = Build(t.Context(), s, cfg, req)
			return err
		}); err != nil {
			t.Fatal(err)
		}
		return p
	}
}

// tiersOf returns the name of the tier of each file.
func tiersOf(t *testing.T, p *answer.Pack) map[string]string {
	t.Helper()
	tiers := make(map[string]string)
	for _, tier := range p.Tiers {
		for _, item := range tier.Items {
			if other, ok := tiers[item.Path]; ok && other != tier.Name {
				t.Errorf("%s is in the tiers %s and %s", item.Path, other, tier.Name)
			}
			tiers[item.Path] = tier.Name
		}
	}
	return tiers
}

func functions(prefix string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "def %s_%d(a, b):\n    total = a * %d + b\n    return total\n\n\n", prefix, i, i)
	}
	return b.String()
}

func TestTiers(t *testing.T) {
	model, err := embed.Load(embedtest.Write(t, []string{"refund", "repay"}, []string{"def"}))
	if err != nil {
		t.Fatal(err)
	}
	build := packer(t, tree{
		"shop/views.py":   "def show():\n    pass\n",
		"shop/billing.py": "from shop.money import cents\n\ndef refund(order):\n    return cents(order)\n",
		"shop/money.py":   "def cents(x):\n    return x\n",
		"bank/loans.py":   "def repay():\n    pass\n",
		"misc/other.py":   "x = 1\n",
	}, model)
	got := tiersOf(t, build(rank.Request{Goal: "A refund is missing from views.py"}, 8000))
	delete(got, "misc/other.py")
	want := map[string]string{"shop/views.py": "mentioned", "shop/billing.py": "keyword", "shop/money.py": "neighbors", "bank/loans.py": "semantic"}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := tiersOf(t, build(rank.Request{Goal: "refund", Scope: "bank"}, 8000)); len(got) != 1 {
		t.Errorf("the scope bank has %v", got)
	}
}

func TestLargeFile(t *testing.T) {
	const method = "    @retry\n    def refund(self, order):\n        return self.gateway.refund(order)"
	text := functions("before", 150) + "class Billing:\n    def charge(self):\n        pass\n\n" + method + "\n\n\n" + functions("after", 150)
	build := packer(t, tree{"billing.py": strings.ReplaceAll(text, "\n", "\r\n")}, nil)

	p := build(rank.Request{Goal: "Fix the refund of an order"}, 200)
	for _, want := range []string{method, "751: class Billing:"} {
		if !strings.Contains(p.Markdown, want) {
			t.Errorf("%q is missing from\n%s", want, p.Markdown)
		}
	}
	// One tier has the only file, so it gets the shares of all four.
	if p := build(rank.Request{Goal: "refund"}, 4000); p.Used < 3800 {
		t.Errorf("used %d tokens of 4000", p.Used)
	}
	if items := build(rank.Request{Goal: "refund"}, 50000).Tiers[keyword].Items; len(items) != 1 || items[0].Text != strings.TrimSpace(text) {
		t.Errorf("a file that fits came as %d items", len(items))
	}
	for text, want := range map[string]string{"refund": "nothing fits in a budget of 5 tokens", "zebra": "no file matches the goal"} {
		if p := build(rank.Request{Goal: text}, 5); !p.Empty() || p.Markdown != "" || !slices.Contains(p.Warnings, want) {
			t.Errorf("%q gave %+v", text, p)
		}
	}
}

func TestSharesHoldWhenEveryTierIsHungry(t *testing.T) {
	contents := tree{"named.py": functions("refund_order", 200)}
	for i := range 20 {
		contents[fmt.Sprintf("a%d.py", i)] = fmt.Sprintf("import b%d\n", i) + functions("refund_order", 60)
		contents[fmt.Sprintf("b%d.py", i)] = "# refund\n" + functions("refund", 30)
	}
	p := packer(t, contents, nil)(rank.Request{Goal: "refund_order in named.py"}, 4000)
	for _, tier := range p.Tiers {
		tokens := 0
		for _, item := range tier.Items {
			tokens += item.Tokens
		}
		if got := float64(tokens) / 4000; math.Abs(got-tier.Share) > 0.05 {
			t.Errorf("%s has %.2f of the budget, want about %.2f", tier.Name, got, tier.Share)
		}
	}
}

func TestSecretsStayOut(t *testing.T) {
	key := "-----BEGIN RSA " + "PRIVATE KEY-----"
	contents := tree{
		"payout.py":       "def payout(): pass\n",
		"pem.py":          "payout = '" + key + "'\n",
		"secrets.py":      "def payout_secret(): pass\n",
		"embedded.py":     "payout = '" + key + `\n` + strings.Repeat("AbC1", 16) + "'\n",
		"notes/notes.txt": "payout\n" + key + "\nProc-Type: 4,ENCRYPTED\n\n" + strings.Repeat("AbC1", 16),
	}
	for _, name := range strings.Fields(".env .env.local app/prod.env id_rsa tls/Server.KEY a.pem .npmrc .aws/config secrets.prod.yaml credentials x.tfvars") {
		contents[name] = "payout=hunter2\n"
	}
	p := packer(t, contents, nil)(rank.Request{Goal: "payout in tls/Server.KEY and embedded.py"}, 100000)
	if got, want := slices.Sorted(maps.Keys(tiersOf(t, p))), []string{"embedded.py", "notes/notes.txt", "payout.py", "pem.py", "secrets.py"}; !slices.Equal(got, want) {
		t.Errorf("the pack has %q, want %q", got, want)
	}
	if !slices.Contains(p.Warnings, "left out tls/Server.KEY, which may hold secrets") {
		t.Errorf("warnings: %q", p.Warnings)
	}
	if strings.Contains(p.Markdown, "AbC1") {
		t.Errorf("the pack has a private key:\n%s", p.Markdown)
	}
}

// awkward is text that tokenises badly, or that means something in Markdown.
var awkward = []string{
	"refund", "order", "```", "````python", "~~~", "# heading", "<script>", "[a](b)", "\x1b[31m", "<|endoftext|>",
	"退款订单", "𝔘𝔫𝔦", "👩‍👩‍👧", "\t\t", "    ", "aGVsbG8Kq9Zx", "1234567890", "\u0085", "\u2028", "\f", "`",
}

func randomText(r *rand.Rand, words int) string {
	var b strings.Builder
	for range words {
		b.WriteString(awkward[r.IntN(len(awkward))] + []string{" ", " ", "\n", "\n\n", ""}[r.IntN(5)])
	}
	return b.String()
}

func randomWorkspace(r *rand.Rand, size int) tree {
	contents := tree{"odd `name` [x](y) *z*.py": "refund = 1", "empty.py": "", "line.js": "function refund(){};function order(){};" + strings.Repeat(" ", 1200)}
	for i := range 24 {
		var code strings.Builder
		fmt.Fprintf(&code, "import m%d\n", r.IntN(24))
		for j := range r.IntN(size) {
			if r.IntN(4) == 0 {
				fmt.Fprintf(&code, "class C%d:\n", j)
			}
			fmt.Fprintf(&code, "    def f%d(self):\n        '''\n%s\n'''\n", j, randomText(r, r.IntN(120)))
		}
		contents[fmt.Sprintf("m%d.py", i)] = code.String()
		contents[fmt.Sprintf("d%d.%s", i, []string{"md", "rst", "cfg"}[i%3])] = randomText(r, r.IntN(size*40))
	}
	return contents
}

func TestCancellation(t *testing.T) {
	const numFiles = 6
	contents := tree{}
	for i := range numFiles {
		contents[fmt.Sprintf("m%d.py", i)] = fmt.Sprintf("import m%d\n\ndef refund():\n    pass\n", i+1)
	}
	cfg, req := config.Default(), rank.Request{Goal: "refund in m0.py"}
	if err := indexed(t, contents, nil).View(t.Context(), func(s *index.Snapshot) error {
		ranking := canceltest.AtEveryCheck(t, func(ctx context.Context) error { _, _, err := rank.All(ctx, s, cfg, req); return err })
		packing := canceltest.AtEveryCheck(t, func(ctx context.Context) error { _, err := Build(ctx, s, cfg, req); return err })
		// Each file is admitted, offered and rendered.
		if packing < ranking+3*numFiles {
			t.Errorf("a pack checks its context %d times, and its ranking alone %d", packing, ranking)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

func TestPackProperties(t *testing.T) {
	for seed, size := range []int{3, 20, 70} {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		contents := randomWorkspace(r, size)
		build := packer(t, contents, nil)
		budgets := []int{200, 200_000}
		for range 25 {
			budgets = append(budgets, int(200*math.Pow(1000, r.Float64()*r.Float64())))
		}
		for _, budget := range budgets {
			text := fmt.Sprintf("refund %s m%d.py %s", strings.ReplaceAll(randomText(r, r.IntN(80)), "\n", " "), r.IntN(24), randomText(r, 20))
			p := build(rank.Request{Goal: text}, budget)
			ids, _, err := encoding().Encode(p.Markdown)
			if err != nil || len(ids) > budget || len(ids) != p.Used || p.Empty() {
				t.Fatalf("seed %d: %d tokens, %d reported, for a budget of %d (%v)", seed, len(ids), p.Used, budget, err)
			}
			if size == 70 && p.Used < budget/2 {
				t.Errorf("seed %d: only %d of %d tokens are used", seed, p.Used, budget)
			}
			tiersOf(t, p)
			checkItems(t, p, contents)
		}
	}
}

// checkItems checks that each item is the lines that it claims to be, and that
// a Markdown parser finds exactly those in its code blocks and no markup elsewhere.
func checkItems(t *testing.T, p *answer.Pack, contents tree) {
	t.Helper()
	var want, got []string
	lastLine := make(map[string]int)
	for _, tier := range p.Tiers {
		for _, item := range tier.Items {
			want = append(want, visible(item.Text, "\n\t")+"\n")
			if item.Outline {
				continue
			}
			if lines := strings.Split(contents[item.Path], "\n"); item.Line <= lastLine[item.Path] || item.Text != strings.Join(lines[item.Line-1:item.EndLine], "\n") {
				t.Errorf("%s:%d-%d overlaps, or is not %q", item.Path, item.Line, item.EndLine, item.Text)
			}
			lastLine[item.Path] = item.EndLine
		}
	}
	source := []byte(p.Markdown)
	_ = ast.Walk(goldmark.DefaultParser().Parse(mdtext.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n.(type) {
		case *ast.Document, *ast.Heading, *ast.Paragraph, *ast.Text, *ast.CodeSpan:
		case *ast.FencedCodeBlock:
			if entering {
				got = append(got, string(n.Lines().Value(source)))
			}
		default:
			t.Errorf("the pack has a %v", n.Kind())
		}
		return ast.WalkContinue, nil
	})
	if !slices.Equal(got, want) {
		t.Errorf("the %d code blocks are not the %d items", len(got), len(want))
	}
	if strings.ContainsAny(p.Markdown, "\x1b\u0085") {
		t.Error("the pack has a control character")
	}
}

func TestAHugeBudgetTakesEverything(t *testing.T) {
	build := packer(t, tree{"a.py": functions("refund", 200)}, nil)
	req := rank.Request{Goal: "refund"}
	if huge, ample := build(req, math.MaxInt).Used, build(req, 1e6).Used; huge < ample {
		t.Errorf("the largest budget gives %d tokens, and a million gives %d", huge, ample)
	}
}
