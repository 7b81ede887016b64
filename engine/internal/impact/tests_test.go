package impact_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/engine/answer"
	"sextant/engine/internal/impact"
	"sextant/engine/internal/repotest"
)

func pathsOf(list []answer.NeededFile) (paths []string) {
	for _, file := range list {
		paths = append(paths, file.Path)
	}
	slices.Sort(paths)
	return paths
}

// far has a chain of calls that is longer than any signal follows.
func far() string {
	text := "-- steps/step0.py --\ndef step0():\n    return 1\n"
	for i := 1; i <= 8; i++ {
		text += fmt.Sprintf("-- steps/step%d.py --\nfrom steps.step%d import step%[2]d\n\ndef step%[1]d():\n    return step%[2]d()\n", i, i-1)
	}
	return text + `-- app.py --
from steps.step8 import step8

class Till:
    def ring_up(self):
        return step8()

class Receipt:
    def __str__(self):
        return step8()

def idle():
    pass
-- tests/conftest.py --
from steps.step8 import step8

def takings():
    return step8()

def ledger(takings):
    return [takings]
-- tests/helpers.py --
from steps.step8 import step8

def prepare():
    step8()
-- tests/test_fixture.py --
def test_it(ledger):
    pass
-- tests/test_helper.py --
from tests.helpers import prepare

def test_it():
    prepare()
-- tests/test_hook.py --
from app import Receipt

def test_it():
    str(Receipt())
-- tests/test_untyped.py --
def test_it(till):
    till.ring_up()
-- tests/test_idle.py --
from app import idle

def test_it():
    idle()
-- web/step0.test.js --
test('step0', () => step0())
`
}

func TestAllTestsAreThoseThatTheChangeReaches(t *testing.T) {
	reaching := []string{"tests/test_fixture.py", "tests/test_helper.py", "tests/test_hook.py", "tests/test_untyped.py"}
	for name, c := range map[string]struct {
		old, with string
		want      []string
	}{
		"a body":                      {"return 1", "return 2", reaching},
		"a rename, which stops loads": {"def step0", "def start", append([]string{"tests/test_idle.py"}, reaching...)},
	} {
		t.Run(name, func(t *testing.T) {
			r := repotest.New(t, far())
			r.Replace("steps/step0.py", c.old, c.with)
			tests := assess(r, impact.Request{AllTests: true}).Tests
			// Some may be listed as guesses, but not for a way that leads there.
			reached := slices.DeleteFunc(slices.Clone(tests), func(f answer.NeededFile) bool { return !strings.Contains(f.Evidence[0], "reach") })
			slices.Sort(c.want)
			if diff := cmp.Diff(c.want, pathsOf(reached)); diff != "" {
				t.Error(diff)
			}
			for _, test := range tests {
				if !strings.HasPrefix(test.Path, "tests/test_") || fmt.Sprintf("%.2f", test.Confidence) == "0.00" {
					t.Errorf("%+v is listed", test)
				}
			}
		})
	}
}

func TestTestsAreReachedWithNoNameOfTheChange(t *testing.T) {
	const workspace = `
-- theme.css --
p { margin: 1px }
-- plugins/a.js --
module.exports = 1
-- app.js --
import styles from './theme.css'
export function paint() { return styles.p }
-- load.js --
export function load(name) { return require('./plugins/' + name) }
-- screen.test.js --
import { paint } from './app'
test('paints', () => paint())
-- start.test.js --
import { load } from './load'
test('loads', () => load('a'))
-- db.py --
def wipe():
    return 1
-- tests/conftest.py --
import pytest
from db import wipe

@pytest.fixture(autouse=True)
def clean():
    wipe()
-- tests/test_any.py --
def test_it():
    pass
`
	for changed, want := range map[string]string{"theme.css": "screen.test.js", "plugins/a.js": "start.test.js", "db.py": "tests/test_any.py"} {
		r := repotest.New(t, workspace)
		r.Replace(changed, "1", "2")
		tests := assess(r, impact.Request{AllTests: true}).Tests
		reached := slices.DeleteFunc(tests, func(f answer.NeededFile) bool { return !strings.Contains(strings.Join(f.Evidence, " "), "reaches") })
		if diff := cmp.Diff([]string{want}, pathsOf(reached)); diff != "" {
			t.Error(changed, diff)
		}
	}
}

func TestACutOfTheTestsIsSaid(t *testing.T) {
	const count = 60 // more than the signals would bind
	text := "-- lib.py --\ndef pay():\n    return 1\n"
	for i := range count {
		text += fmt.Sprintf("-- tests/test_%d.py --\nfrom lib import pay\n\ndef test_it():\n    pay()\n", i)
	}
	r := repotest.New(t, text)
	r.Replace("lib.py", "pay", "charge")
	for _, c := range []struct {
		req     impact.Request
		tests   int
		warning string
	}{
		{impact.Request{AllTests: true}, count, ""},
		{impact.Request{AllTests: true, TestLimit: 25}, 25, "the limit leaves out 35 of the 60 tests"},
		{impact.Request{}, 10, "the limit leaves out at least 50 of the tests that bear on the change; impact --tests lists them all"},
	} {
		if got := assess(r, c.req); len(got.Tests) != c.tests || strings.Join(got.Warnings, "\n") != c.warning {
			t.Errorf("%+v: %d tests, and the warnings %q", c.req, len(got.Tests), got.Warnings)
		}
	}
}

func TestASourceFileIsListedForTheTestsInsideIt(t *testing.T) {
	r := repotest.New(t, `
-- Cargo.toml --
[package]
name = "shop"
-- src/lib.rs --
mod cart;
mod page;
mod tax;
-- src/tax.rs --
pub fn rate() -> u32 { 19 }
-- src/cart.rs --
pub fn total() -> u32 { crate::tax::rate() }

#[test]
fn adds_tax() { total(); }
-- src/page.rs --
pub fn show() -> u32 { crate::tax::rate() }

#[test]
fn does_nothing() {}
`)
	r.Replace("src/tax.rs", "19", "7")
	if got := pathsOf(assess(r, impact.Request{AllTests: true}).Tests); !slices.Equal(got, []string{"src/cart.rs"}) {
		t.Error(got)
	}
}

func TestHistoryTiesATestInAnotherLanguage(t *testing.T) {
	r := repotest.New(t, "-- main.go --\npackage main\n\nconst port = 0\n-- test/test_main.rb --\ndef test_port() = 0\n")
	for i := range 4 {
		r.Replace("main.go", fmt.Sprint(i), fmt.Sprint(i+1))
		if got := assess(r, impact.Request{}).Tests; (len(got) > 0) != (i >= 2) {
			t.Errorf("after %d commits together: %+v", i+1, got)
		}
		r.Replace("test/test_main.rb", fmt.Sprint(i), fmt.Sprint(i+1))
		r.Git("commit", "-am", "Move the port")
	}
}

func TestEvidenceQuotesOnlyWhatTheFileHolds(t *testing.T) {
	r := repotest.New(t, `
-- web/invite.js --
export class Mailer {
  deliver() { return 1 }
}
-- web/page.js --
export function submit(mailer) { return mailer.deliver() }
-- api/users.py --
def send_invite(user): pass
`)
	r.Replace("web/invite.js", "return 1", "return sendInvitation()")
	var all []string
	for _, file := range assess(r, impact.Request{}).Companions {
		for _, evidence := range file.Evidence {
			all = append(all, evidence)
			for i, quoted := range strings.Split(evidence, "`") {
				if i%2 == 1 && !strings.Contains(r.Read(file.Path), quoted) {
					t.Errorf("%s: %s", file.Path, evidence)
				}
			}
		}
	}
	for _, want := range []string{"spells `send_invite` in another language", "was in the one commit of invite.js"} {
		if !slices.Contains(all, want) {
			t.Errorf("%q is not among %q", want, all)
		}
	}
}
