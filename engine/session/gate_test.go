package session_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"sextant/engine/answer"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/repotest"
	"sextant/engine/session"
)

// These are made up, and put together here so that no scanner takes them for a leak.
var (
	madeUpPassword = "zq" + "vexlo" + "rmuntik" + "7391"
	madeUpToken    = "gh" + "p_" + "Xk29" + strings.Repeat("fQ7w", 8)
)

// withoutFileText are the methods of a session that return nothing that a file holds.
var withoutFileText = []string{
	"ChangedOnDisk", "Close", "DropBuffer", "Folder", "Folders", "FormatOf", "InScope", "Name", "Reload", "ReloadModel", "Root", "ScopePath", "SetBuffer", "Settings",
	"Trunk",
}

// questions returns the other methods. Each must take a context and a request.
func questions(t *testing.T) (methods []reflect.Method) {
	for m := range reflect.TypeFor[*session.Session]().Methods() {
		switch {
		case slices.Contains(withoutFileText, m.Name):
		case m.Type.NumIn() == 3 && m.Type.In(1) == reflect.TypeFor[context.Context]() && m.Type.NumOut() == 2:
			methods = append(methods, m)
		default:
			t.Errorf("Session.%s is not a question, so nothing checks that it goes through the gate", m.Name)
		}
	}
	return methods
}

// eachString calls visit with every text in v, and the field that holds it.
func eachString(v reflect.Value, field string, visit func(field, text string)) {
	switch v.Kind() {
	case reflect.String:
		visit(field, v.String())
	case reflect.Pointer, reflect.Interface:
		eachString(v.Elem(), field, visit)
	case reflect.Map:
		for key, value := range v.Seq2() {
			eachString(key, field, visit)
			eachString(value, field, visit)
		}
	case reflect.Slice, reflect.Array:
		if v.Type() == reflect.TypeFor[[]byte]() {
			visit(field, string(v.Bytes()))
		}
		for i := range v.Len() {
			eachString(v.Index(i), field, visit)
		}
	case reflect.Struct:
		for f, value := range v.Fields() {
			eachString(value, v.Type().Name()+"."+f.Name, visit)
		}
	}
}

// fill puts a text into every string of a value, and one item into every list.
func fill(t *testing.T, v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.String:
		if v.Type().PkgPath() == "" { // any other is one of some constants
			v.SetString(text)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), text)
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[[]byte]() {
			v.SetBytes([]byte(`"` + text + `"`))
			return
		}
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(t, v.Index(0), text)
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(t, key, text)
		fill(t, value, text)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.Struct:
		for f, value := range v.Fields() {
			if f.Name == "Path" || f.Name == "OldPath" || f.Name == "Folder" {
				value.SetString("file")
			} else {
				fill(t, value, text)
			}
		}
	case reflect.Interface, reflect.Func, reflect.Chan:
		t.Errorf("an answer holds a %s, which the gate cannot look into", v.Type())
	}
}

func TestEveryStringOfEveryAnswerIsGated(t *testing.T) {
	// These hold a path or a word from a fixed list, and never the text of a file.
	exempt := []string{
		"Kind", "Node.Match", "Tier.Name", "Pack.Tokenizer",
		"Status.Root", "Status.Model", "Status.Languages", "Status.Roles", "Cache.Dir", "Model.Name",
	}
	for _, m := range questions(t) {
		result := reflect.New(m.Type.Out(0))
		fill(t, result.Elem(), "kind:file:has "+madeUpPassword) // which only its file shows to be a secret
		_, g := gate.New(t.Context())
		g.NoteChange("config.yml", []byte("password: "+madeUpPassword))
		g.Pass(result.Interface())
		eachString(result, m.Name, func(field, text string) {
			_, name, _ := strings.Cut(field, ".")
			if strings.Contains(text, madeUpPassword) && !slices.Contains(exempt, field) && !slices.Contains(exempt, name) {
				t.Errorf("Session.%s lets a secret through in %s", m.Name, field)
			}
		})
	}
}

const billing = `
-- billing.py --
def charge(amount, password="PASSWORD"): return refund(amount)

def refund(amount):
    # TODO: stop charging with PASSWORD
    return amount
-- test_billing.py --
from billing import charge

def test_charge():
    password = "é𝄞PASSWORD"; charge(1)
-- billing.md --
# Billing charge TOKEN

The charge.
-- .env --
BILLING_HOST=wombat
BILLING_PASSWORD=correct horse
-- compose.yml --
charge:
  host: wombat
  password: correct horse
-- .netrc --
machine wombat login charge password horse
`

func plantedRepo(t *testing.T) *repotest.Repo {
	r := repotest.New(t, strings.NewReplacer("BILLING_PASSWORD", "BILLING_PASSWORD", "PASSWORD", madeUpPassword, "TOKEN", madeUpToken).Replace(billing))
	for i := range 20 { // so that a shared word is rare enough to be quoted
		r.Write(fmt.Sprintf("m%d.py", i), fmt.Sprintf("def g%d(): pass\n", i))
	}
	r.Commit("Start")
	r.Replace("billing.py", "return amount", "return +amount")
	r.Commit("Charge billing with " + madeUpToken)
	return r
}

func TestNoQuestionGivesASecretAway(t *testing.T) {
	r := plantedRepo(t)
	r.Write(".env", "BILLING_HOST=other\nBILLING_PASSWORD=changed\n")
	r.Replace("billing.md", "The charge.", "A charge.")
	r.Replace("billing.py", "def charge(amount, ", "def charge(amount, fee, ")
	s := open(t, r.Dir, session.Options{})
	document := session.Document{Path: "billing.py", Text: []byte(r.Read("billing.py"))}
	// Each request is given those of these fields that it has.
	fields := map[string]any{
		"Goal": session.Goal{Text: "billing charge in billing.md, compose.yml, .env and .netrc"}, "Plan": session.Goal{Text: "- billing charge\n- refund"},
		"ID": "fn:billing.py:charge", "Incoming": true, "Reference": "charge", "Prefix": "charge", "Query": "charge", "Path": "test_billing.py", "Document": document, "Offset": len("def c"),
		"Source": true, "OrOccurrences": true, "Reverse": true, "SiteText": true, "Tests": true, "Types": true, "MinConfidence": new(0.0),
	}
	results := map[string]any{"Todos": document.Todos()}
	for _, m := range questions(t) {
		if m.Name == "PullModel" {
			continue // it would download one
		}
		req := reflect.New(m.Type.In(2)).Elem()
		for name, value := range fields {
			if f := req.FieldByName(name); f.IsValid() && f.Type() == reflect.TypeOf(value) {
				f.Set(reflect.ValueOf(value))
			}
		}
		out := m.Func.Call([]reflect.Value{reflect.ValueOf(s), reflect.ValueOf(t.Context()), req})
		if !out[1].IsNil() {
			t.Errorf("%s: %v", m.Name, out[1])
		}
		results[m.Name] = out[0].Interface()
	}
	for method, result := range results {
		masks := false
		eachString(reflect.ValueOf(result), "", func(field, text string) {
			masks = masks || strings.Contains(text, "[masked]")
			// The host is no secret in compose.yml, but evidence must not say that .env had it.
			for _, part := range []string{madeUpPassword[2:12], madeUpToken[4:12], "horse", "`wombat`", "machine wombat"} {
				if strings.Contains(strings.ToLower(text), strings.ToLower(part)) {
					t.Errorf("%s: %s is %q", method, field, text)
				}
			}
		})
		if !masks && slices.Contains([]string{"Todos", "Resolve", "Plan", "Pack", "Impact", "FindNode"}, method) {
			t.Errorf("%s masks nothing, so this test no longer leads it to a secret", method)
		}
	}
}

func TestMaskingKeepsBudgetsAndPositions(t *testing.T) {
	r := plantedRepo(t)
	s := open(t, r.Dir, session.Options{})
	p, err := s.Pack(t.Context(), session.PackRequest{Goal: session.Goal{Text: "billing.py and compose.yml"}})
	if err != nil {
		t.Fatal(err)
	}
	if tokens := session.CountTokens(p.Markdown); tokens != p.Used {
		t.Errorf("the pack has %d tokens, but says %d", tokens, p.Used)
	}
	if warnings := strings.Join(p.Warnings, "\n"); !strings.Contains(warnings, " billing.py:1,4") || !strings.Contains(warnings, " compose.yml:3") {
		t.Errorf("the warnings are %q", warnings)
	}

	found, err := s.Dependencies(t.Context(), session.DependenciesRequest{NodeRequest: session.NodeRequest{Reference: "charge"}, Reverse: true, SiteText: true, Kinds: []string{"calls"}})
	if err != nil || len(found.Graph.Edges) != 1 {
		t.Fatalf("got %+v, %v", found, err)
	}
	widths := func(text string) [3]int { return [3]int{len(text), len([]rune(text)), len(utf16.Encode([]rune(text)))} }
	site, written := found.Graph.Edges[0].Sites[0], `    password = "é𝄞`+madeUpPassword+`"; `
	if widths(site.Before) != widths(written) || site.Column != len(written)+1 || site.Name != "charge" {
		t.Errorf("the site is %+v", site)
	}
}

func TestMessagesAreGated(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, ".sextant.toml", "password = '"+madeUpPassword+"' oops\n")
	_, openErr := session.Open(dir, session.Options{})
	warnings := make(chan string, 8)
	s := open(t, dir, session.Options{Resident: true, Listener: session.Listener{Warn: func(message string) { warnings <- message }}})
	_, askErr := s.Resolve(t.Context(), session.ResolveRequest{Goal: session.Goal{Text: "charge", Type: answer.ChangeType(madeUpToken)}})
	if bad, ok := errors.AsType[*session.InputError](askErr); !ok || bad.Field != "type" {
		t.Errorf("the error is %#v", askErr)
	}
	for _, message := range []string{fmt.Sprint(openErr), fmt.Sprint(askErr), <-warnings} {
		if !strings.Contains(message, "[masked]") || strings.Contains(message, madeUpPassword) || strings.Contains(message, madeUpToken) {
			t.Errorf("the message is %q", message)
		}
	}
}

func TestAPlanStaysValidJSON(t *testing.T) {
	s := open(t, webauth, session.Options{})
	text := `{"goal": "login", "password": 83920174, "db": {"secret": "swordfish", "port": 1}, "subgoals": [{"title": "check the token"}]}`
	plan, err := s.Plan(t.Context(), session.PlanRequest{Plan: session.Goal{Text: text}})
	if err != nil {
		t.Fatal(err)
	}
	written, err := plan.MarshalJSON()
	if want := `"password":"[masked]","db":{"secret":"[masked]","port":1}`; err != nil || !strings.Contains(string(written), want) {
		t.Errorf("got %s, %v", written, err)
	}
}
