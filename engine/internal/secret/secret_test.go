package secret

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

const (
	digits  = "0123456789"
	hex     = digits + "abcdef"
	capital = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alnum   = capital + "abcdefghijklmnopqrstuvwxyz"
)

// draw makes up a secret. None is written out here, where a scanner would take it for a leak.
func draw(r *rand.Rand, alphabet string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

var marked = regexp.MustCompile(`«.*?»`)

// checkMarked checks that just what stands between « and » is masked, with either kind of line break.
func checkMarked(t *testing.T, file, text string) {
	t.Helper()
	for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
		want := strings.Split(marked.ReplaceAllString(text, Masked), "\n")
		got := strings.Split(Mask(file, strings.NewReplacer("«", "", "»", "").Replace(text)), "\n")
		if len(got) != len(want) {
			t.Fatalf("%s: lines have moved in %q", file, got)
		}
		for i := range want {
			if got[i] != want[i] {
				t.Errorf("%s:\n got %q\nwant %q", file, got[i], want[i])
			}
		}
		if t.Failed() {
			return
		}
	}
}

func samples(t testing.TB, each func(file, text string)) {
	archives, _ := filepath.Glob("testdata/*.txtar") // the pattern is valid
	if len(archives) == 0 {
		t.Fatal("there are no samples")
	}
	r := seeded()
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			for text := range strings.SplitSeq(string(file.Data), "\n\n") {
				each(file.Name, regexp.MustCompile("«»").ReplaceAllStringFunc(text+"\n", func(string) string { return "«" + draw(r, alnum, 24) + "»" }))
			}
		}
	}
}

func TestOnlyTheValueIsMasked(t *testing.T) {
	samples(t, func(file, text string) {
		t.Run(file, func(t *testing.T) { checkMarked(t, file, text) })
	})
}

func TestTokensNeedNoName(t *testing.T) {
	r := seeded()
	for _, token := range []string{
		"ghp_" + draw(r, alnum, 36), "ghp_" + draw(r, alnum, 50), "ghp_" + draw(r, alnum, 22), "glpat-" + draw(r, alnum, 20),
		"AKIA" + draw(r, capital, 16), "AIza" + draw(r, alnum, 35), "sk_live_" + draw(r, alnum, 24), "sk-proj-" + draw(r, alnum, 48),
		"xoxb-" + draw(r, digits, 12) + "-" + draw(r, digits, 12) + "-" + draw(r, alnum, 24), "SK" + draw(r, hex, 32),
		"SG." + draw(r, alnum, 22) + "." + draw(r, alnum, 43), draw(r, digits, 10) + ":AA" + draw(r, alnum, 33), draw(r, hex, 32) + "-us12",
		"eyJ" + draw(r, alnum, 20) + ".eyJ" + draw(r, alnum, 6000) + "." + draw(r, alnum, 43), "abc1Q~" + draw(r, alnum, 34),
		"MIIEvQ" + "IBADANBg" + draw(r, alnum, 200), "hf_" + draw(r, alnum[10:], 34),
	} {
		for file, text := range map[string]string{"": "Use «%s» now", "a.md": "# Billing «%s»", "a.py": `push("«%s»")`, "a.yml": "args: [--to=«%s», b]"} {
			checkMarked(t, file, strings.Replace(text, "%s", token, 1))
		}
	}
	checkMarked(t, "a.md", "ghp_"+strings.Repeat("x", 36)+" .sk-folding-cube-animation-delay-variant-one npm_config_registry_of_the_shop")
}

func TestEveryFormatCompiles(t *testing.T) {
	for _, format := range append(gitleaksFormats, moreFormats...) {
		if _, err := regexp.Compile(format.pattern); err != nil || format.clues != strings.ToLower(format.clues) {
			t.Errorf("the format with the clues %q: %v", format.clues, err)
		}
	}
}

func TestPrivateKeys(t *testing.T) {
	r := seeded()
	fill := strings.NewReplacer("HEAD", "-----BEGIN RSA PRIVATE"+" KEY-----", "FOOT", "-----END RSA PRIVATE"+" KEY-----",
		"LINE", "«"+draw(r, alnum+"+/", 64)+"»", "LAST", "«"+draw(r, alnum, 6)+"==»")
	for file, text := range map[string]string{
		"deploy":  "HEAD\nProc-Type: 4,ENCRYPTED\n\nLINE\nLINE\nLAST\nFOOT\nafter\n",
		"a.json":  `{"pem": "HEAD\nLINE\nLAST\nFOOT\n", "id": "shop"}`,
		"a.yml":   "# HEAD\n# LINE\nport: 1\n",
		"a.py":    "K = (b\"HEAD\\n\"\n  b\"LINE\\n\"\n  b\"LAST\\n\"\n  b\"FOOT\")\n",
		"a.java":  "b.append(\"HEAD\");\nb.append(\"LINE\");\nb.append(\"LAST\");\nb.append(\"FOOT\");\n",
		"b.yml":   "private_key: |\n  HEAD\n  LINE\n  LAST\n  FOOT\n",
		"name.go": "package p\nvar isKey = strings.HasPrefix(certificateOfTheServer, \"HEAD\") && hasSuffixAfterTrimmingSpace(text, \"FOOT\")\n",
	} {
		checkMarked(t, file, fill.Replace(text))
	}
}

func TestLongValuesAreMaskedWhole(t *testing.T) {
	long := "«" + draw(seeded(), alnum, 20*reach) + "»"
	for file, text := range map[string]string{
		"a.py": `secret = "%s"`, "a.yml": "secret: %s\nport: 1", "a.sh": "SECRET=%s run", "a.xml": "<secret>%s</secret>", "a.http": "X: Bearer %s",
	} {
		checkMarked(t, file, strings.Replace(text, "%s", long, 1))
	}
}

func TestWithheld(t *testing.T) {
	for file, want := range map[string]bool{
		".env": true, "deploy/prod.env.bak": true, "id_rsa.old": true, "a/.aws/config": true, "config/master.key": true,
		"credentials/store.go": false, "env.py": false, "id_rsa.pub": false, "": false,
	} {
		if Withheld(file) != want {
			t.Errorf("Withheld(%q) is %v", file, !want)
		}
	}
}

func FuzzFind(f *testing.F) {
	samples(f, func(file, text string) { f.Add(file, strings.NewReplacer("«", "", "»", "").Replace(text)) })
	f.Fuzz(func(t *testing.T, file, text string) {
		if masked := Mask(file, text); strings.Count(masked, "\n") != strings.Count(text, "\n") {
			t.Errorf("lines have moved in %q", masked)
		}
	})
}

// BenchmarkLongLine reports how much more a byte costs in a line of 1 MiB than in one
// of 64 KiB. That is near 1 if the cost is linear.
func BenchmarkLongLine(b *testing.B) {
	for _, unit := range []string{
		"a", "key", "password=", `password="`, "secret:[", "token ", "a://b:c", "sk-", "ghp_", "curl ", "login(", "<password>", "kind: Secret data: ",
		"PRIVATE KEY-----", "name: password ", "insert into a (pwd) values (", "password=${", `pwd="a1b2c3d4e5",`, "```",
	} {
		for _, file := range []string{"a.yml", "a.md"} {
			b.Run(file+"/"+unit, func(b *testing.B) {
				short, long := strings.Repeat(unit, 1<<16/len(unit)), strings.Repeat(unit, 1<<20/len(unit))
				var ofShort, ofLong float64
				for b.Loop() {
					start := b.Elapsed()
					find(file, short)
					middle := b.Elapsed()
					find(file, long)
					ofShort, ofLong = ofShort+(middle-start).Seconds(), ofLong+(b.Elapsed()-middle).Seconds()
				}
				b.ReportMetric(ofLong/ofShort/16, "long/short")
			})
		}
	}
}

// Whatever a generator draws may look like a variable, a path or a version by chance.
func TestDrawnValuesAreMasked(t *testing.T) {
	const symbols = "!@#$%^&*()-_=+"
	r, missed, tried := seeded(), []string(nil), 0
	for range 300 {
		for _, value := range []string{
			draw(r, alnum, 12), draw(r, hex, 32), draw(r, alnum+"+/", 43) + "=", draw(r, alnum+"-_", 32), draw(r, alnum[36:], 20),
			draw(r, alnum, 1) + draw(r, alnum+symbols, 15), draw(r, alnum+symbols, 50), "Blue-Horse-" + draw(r, digits, 4) + "!",
		} {
			for _, place := range [][2]string{
				{"a.py", `password = "%s"`}, {"a.yml", "password: '%s'"}, {"a.ini", "password = %s"}, {"a.sh", "API_TOKEN='%s'"}, {"a.json", `{"token": "%s"}`},
			} {
				tried++
				if got := Mask(place[0], strings.Replace(place[1], "%s", value, 1)); got != strings.Replace(place[1], "%s", Masked, 1) {
					missed = append(missed, got)
				}
			}
		}
	}
	if len(missed)*1000 > tried {
		t.Errorf("%d of %d were not masked whole:\n%s", len(missed), tried, strings.Join(missed, "\n"))
	}
}

// An editor asks about text that is half typed.
func TestBrokenTextMovesNoLine(t *testing.T) {
	r := seeded()
	samples(t, func(file, text string) {
		text = strings.NewReplacer("«", "", "»", "").Replace(text)
		for range 20 {
			cuts := []int{r.IntN(len(text)), r.IntN(len(text)), r.IntN(len(text))}
			slices.Sort(cuts)
			broken := text[:cuts[0]] + draw(r, "\"'`\\\n:=([{<$ ", r.IntN(3)) + text[cuts[1]:cuts[2]]
			for _, file := range []string{file, "a.yml", ""} {
				if masked := Mask(file, broken); strings.Count(masked, "\n") != strings.Count(broken, "\n") {
					t.Errorf("%s: lines have moved in %q", file, masked)
				}
			}
		}
	})
}
