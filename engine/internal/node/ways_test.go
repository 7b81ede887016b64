package node

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"sextant/engine/internal/canceltest"
	"sextant/index"
)

const layered = `
-- client.ts --
abstract class Crud {
  abstract base: string
  create() { return fetch(this.base, { method: "POST" }) }
  run() { this.hook() }
  hook() {}
}
export class Books extends Crud { base = "/books"; hook() {} }
export class Users extends Crud { base = "/users"; hook() {} }
-- page.ts --
import { Books } from "./client"
export function submit(books: Books) { books.create(); books.run() }
export function setUp() { send(new Books()) }
function send(client: any) { fetch("/users", { method: "POST" }) }
-- api.py --
from fastapi import FastAPI
from store import Book, Report, User, keep
app = FastAPI()
@app.post("/books")
def add_book(report: Report): keep()
@app.post("/users")
def add_user(): User()
-- store.py --
class Book: pass
class User: pass
class Audit: pass
class Report:
    def render(self): Book(); Audit()
def keep(): write()
def write(): Book()
`

// ways returns each way as the names along it.
func ways(t *testing.T, s *index.Snapshot, from, to string) (found []string) {
	t.Helper()
	g, _, err := Ways(t.Context(), s, resolve(t, s, from, Options{}).Nodes()[0], resolve(t, s, to, Options{}).Nodes()[:1], WayOptions{MaxWays: 3})
	if err != nil {
		t.Fatal(err)
	}
	for _, way := range g.Ways {
		var names []string
		for _, e := range way {
			names = append(names, g.NodesByID()[g.Edges[e].To].Qualified())
		}
		found = append(found, strings.Join(names, " > "))
	}
	if g.MoreWays > 0 {
		found = append(found, fmt.Sprint(g.MoreWays, " more"))
	}
	return found
}

func TestWaysFollowTheCodeAsItRuns(t *testing.T) {
	inArchive(t, layered, func(s *index.Snapshot) {
		wantLines(t, "a generic client", ways(t, s, "submit", "POST /books"), "Crud.create > POST /books")
		wantLines(t, "another heir's route", ways(t, s, "submit", "POST /users"))
		wantLines(t, "a client that is only made", ways(t, s, "setUp", "store.py"), "send > POST /users > add_user > User")
		wantLines(t, "an override", ways(t, s, "submit", "Books.hook"), "Crud.run > Books.hook")
		wantLines(t, "another heir's override", ways(t, s, "submit", "Users.hook"))
		wantLines(t, "calls before a type that is only named", ways(t, s, "add_book", "Book"), "keep > write > Book")
		wantLines(t, "that type, if nothing else leads there", ways(t, s, "add_book", "Audit"), "Report > Audit")
		wantLines(t, "files", ways(t, s, "page.ts", "store.py"), "POST /users > api.py > store.py")
	})
}

// Each of twelve ranks of four functions calls all of the next, which makes 4^12 ways.
func TestWaysBetweenHubs(t *testing.T) {
	code := "-- a.py --\ndef start(): f0_0(); f0_1(); f0_2(); f0_3()\ndef end(): pass\n"
	for rank := range 12 {
		body := fmt.Sprintf("f%d_0(); f%[1]d_1(); f%[1]d_2(); f%[1]d_3()", rank+1)
		if rank == 11 {
			body = "end()"
		}
		for i := range 4 {
			code += fmt.Sprintf("def f%d_%d(): %s\n", rank, i, body)
		}
	}
	inArchive(t, code, func(s *index.Snapshot) {
		wantLines(t, "the count", ways(t, s, "start", "end")[3:], fmt.Sprint(1<<24-3, " more"))
		from, to := resolve(t, s, "start", Options{}).Nodes()[0], resolve(t, s, "end", Options{}).Nodes()
		checks := canceltest.AtEveryCheck(t, func(ctx context.Context) error {
			_, _, err := Ways(ctx, s, from, to, WayOptions{MaxWays: 3})
			return err
		})
		if checks < 48 {
			t.Errorf("the search looked at its context %d times, which is less than once for each function", checks)
		}
	})
}

func TestAbbreviatedNames(t *testing.T) {
	inArchive(t, layered, func(s *index.Snapshot) {
		var names []string
		for _, n := range Abbreviated(s, "AdBk", 5) {
			names = append(names, n.Name)
		}
		wantLines(t, "letters in order", names, "add_book")
	})
}
