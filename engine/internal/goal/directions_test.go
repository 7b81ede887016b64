package goal

import (
	"strings"
	"testing"
)

// directionsOf writes each direction as its kind and targets. A target that may be a name ends in
// "!", and a plain word in "?".
func directionsOf(text string) string {
	var read []string
	Directions(text, func(d Direction) bool {
		read = append(read, string(d.Kind))
		for _, t := range d.Targets {
			read = append(read, t.Text+[...]string{PlainWord: "?", PathOnly: "", PathOrName: "!"}[t.Look])
		}
		return false
	})
	return strings.Join(read, " ")
}

func TestDirections(t *testing.T) {
	for text, want := range map[string]string{
		"Fix the total, not in web/invoice.js":                        "not web/invoice.js!",
		"Fix the total not in web/invoice.js":                         "not web/invoice.js",
		"Fix the total (not in `web/invoice.js`)":                     "not web/invoice.js!",
		"Fix the total in cart.js, but not in invoice.js.":            "not invoice.js!",
		"The total is wrong, but NOT in web\\invoice.js":              "not web/invoice.js!",
		"The total is wrong. The bug isn’t in Invoice":                "not Invoice!",
		"The total is wrong; it's probably not in the billing module": "not billing!",
		"Fix the total, not invoice.js":                               "not invoice.js",
		"Fix the total in the API rather than in web/":                "not web/",
		"Log each request, except in **/*.test.js":                    "not **/*.test.js!",
		"Log each request except health_check":                        "not health_check!",
		"Log each request, excluding the tests":                       "not tests?",
		"Log requests anywhere but in vendor/":                        "not vendor/!",
		"Log requests in files other than a.py, b.py or c.py":         "not a.py! b.py! c.py!",
		"Round the total. Don't touch refund":                         "not refund!",
		"Round the total, dont touch anything under web/ please":      "not web/!",
		"Round the total don't touch web/a.js":                        "not web/a.js",
		"Round the total and do not modify `Cart.total()`":            "not Cart.total()!",
		"Round the total without changing a.js or b.js":               "not a.js! b.js!",
		"Without touching a.js, b.js should round":                    "not a.js!",
		"Round the total with no changes, no changes to a.js":         "not a.js",
		"Round the total\n\n- We must not edit app/[id]/page.tsx":     "not app/[id]/page.tsx!",
		"Round the total\n\nPlease leave **Invoice** alone.":          "not Invoice!",
		"Round the total, keeping a.js as it is":                      "not a.js!",
		"Round the total. a.js should not be changed":                 "not a.js",
		"Round the total. `a.js` is not the problem":                  "not a.js!",
		"Round the total. Ignore legacy/":                             "not legacy/",
		"Round the total not in Makefile":                             "not Makefile",
		"Round the total, not in app/(shop)/[id]/+page.svelte":        "not app/(shop)/[id]/+page.svelte!",
		"Round the total (except *.{js,ts})":                          "not *.{js,ts}!",
		"Round the total, not in App/Main View.swift":                 "not App/Main View.swift!",
		"Round the total, not in `Main View.swift`":                   "not Main View.swift!",
		"Move the total into `cart` not in web/a.js":                  "not web/a.js",
		"# TODO: round the total, and stay out of web/":               "not web/!",

		"Add a setting like DIM_AT_NIGHT":                         "like DIM_AT_NIGHT!",
		"Add settings like `dim-at-night` and muteAlarms":         "like dim-at-night! muteAlarms!",
		"Add a command that works just like the export command":   "like export!",
		"Add a provider similar to Slack for Teams":               "like Slack!",
		"Validate tokens the same way as check_password does":     "like check_password!",
		"Add a column, like we did in 1a2b3c4":                    "like 1a2b3c4!",
		"Add a flag (as with --dry-run)":                          "like --dry-run!",
		"Alarms\n\nI would like a new setting like DIM_AT_NIGHT.": "like DIM_AT_NIGHT!",
		"Add a setting like DIM_AT_NIGHT, but not in web/":        "like DIM_AT_NIGHT! not web/!",
	} {
		if got := directionsOf(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestSymptomsAndExamplesAreNoDirections(t *testing.T) {
	for _, text := range []string{
		"The total is not shown in invoice.js",
		"The total is not in invoice.js",
		"The total isn't in invoice.js",
		"The total is shown in cart.js but not in invoice.js",
		"Rounding works everywhere, but not in invoice.js",
		"Rounding does not work except in invoice.js",
		"Rounding works everywhere, except in invoice.js",
		"Fix the total, and don't touch anything except invoice.js",
		"Fix the total, but change nothing outside web/",
		"Migrations do not change schema.rb",
		"If I don't touch invoice.js, the build fails",
		"save() should not modify `Invoice`",
		"It fails even without changing invoice.js",
		"Round the total without changing Invoice's signature",
		"Round the total without changing `Invoice` behaviour",
		"Ignore build/",
		"lint: skip vendor/",
		"Exclude tests/ from the coverage",
		`The error says "not in invoice.js"`,
		"Fix the total\n\n```\nif x: pass  # not in invoice.js\n```",
		"Fix the total\n\n    except Invoice:\n        pass",
		"Fix the total\n\nexcept Invoice:",
		"Totals are wrong, not supported",
		"The total is drawn outside the card",
		"Count up until it is not in self.totals",
		"Allow a number like `3.`",
		"It looks like Invoice is wrong",
		"I would like Invoice to round",
		"I'd like `Invoice` to round",
		"Invoice does not work like Cart",
		"Fix the crash on names like foo_bar",
		"Totals\n\nAdd rounding to fields like `total`.",
		"Add a setting like the others",
	} {
		if got := directionsOf(text); got != "" {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestOnlyAnObeyedDirectionIsCut(t *testing.T) {
	const text = "Add a setting like DIM, not in web/a.js.\r\nDon't touch b.js"
	if got := Directions(text, func(Direction) bool { return false }); got != text {
		t.Errorf("got %q", got)
	}
	if got, want := Directions(text, func(d Direction) bool { return d.Kind == "not" }), "Add a setting like DIM, .\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
