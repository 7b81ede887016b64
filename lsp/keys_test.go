package lsp_test

import (
	"strings"
	"testing"
)

const layered = `
-- web/locales/de.json --
{"cart": {"empty": "Der Korb ist leer"}}
-- web/locales/en.json --
{"cart": {"empty": "# Your <b>cart</b> is [empty](http://a.example)", "full": "Full"}}
-- web/cart.js --
const label = ["😀", t("cart.empty")];
fetch("/api/carts/7");
const port = process.env.PORT + process.env.UNLISTED + process.env.UNLISTED;
config.get("db.host"), config.get("db.password");
-- config/default.yml --
db:
  host: db.internal
  user: swordfish
  password: swordfish
-- .env --
PORT=8123
-- api.py --
from flask import Flask, render_template
app = Flask(__name__)

@app.get("/api/carts/<id>")
def show_cart(id):
    return render_template("shop/cart.html")
-- templates/shop/cart.html --
<p>some words</p>
`

func openLayered(t *testing.T) *editor {
	f := newFolder(t, layered)
	e := start(t, f.dir, nil)
	for _, path := range []string{"web/cart.js", "web/locales/de.json", "web/locales/en.json", "api.py", ".env", "templates/shop/cart.html"} {
		e.Open(path, f.read(path))
	}
	e.awaitNode("show_cart", "fn:api.py:show_cart")
	return e
}

func TestDefinitionOfAKey(t *testing.T) {
	e := openLayered(t)
	original := []string{"web/locales/en.json:0:11-16"}
	same(t, "a message, in the base language", original, e.definition("web/cart.js", `empty"`))
	same(t, "from a translation", original, e.definition("web/locales/de.json", "empty"))
	same(t, "its translations", append(original, "web/locales/de.json:0:11-16"), e.implementations("web/cart.js", `empty"`))
	same(t, "a path, at its handler", []string{"api.py:4:4-13"}, e.definition("web/cart.js", "/7"))
	same(t, "a template", []string{"templates/shop/cart.html:0:0-0"}, e.definition("api.py", "shop/"))
	same(t, "a variable", []string{".env:0:0-4"}, e.definition("web/cart.js", "PORT"))
	same(t, "a setting", []string{"config/default.yml:1:2-6"}, e.definition("web/cart.js", "db.host"))
}

func TestReferencesToAKey(t *testing.T) {
	e := openLayered(t)
	message := []string{"web/cart.js:0:24-34"}
	same(t, "from a catalog", message, e.references("web/locales/en.json", `empty"`, false))
	same(t, "from the text of a translation", message, e.references("web/locales/de.json", "Korb", false))
	same(t, "from a use", message, e.references("web/cart.js", "cart.empty", false))
	same(t, "of a message that nothing uses", nil, e.references("web/locales/en.json", "full", false))
	same(t, "from inside a template", []string{"api.py:5:28-42"}, e.references("templates/shop/cart.html", "words", false))
	request := []string{"web/cart.js:1:7-19"}
	same(t, "from a route", request, e.references("api.py", "/api/", false))
	same(t, "from its handler", request, e.references("api.py", "show_cart", false))
	same(t, "from a withheld file", []string{"web/cart.js:2:25-29"}, e.references(".env", "PORT", false))
	same(t, "of a variable that nothing provides", []string{"web/cart.js:2:44-52", "web/cart.js:2:67-75"}, e.references("web/cart.js", "UNLISTED", false))
}

func TestHoverOnAKey(t *testing.T) {
	e := openLayered(t)
	holds(t, e.hover("web/cart.js", "cart.empty"), `“# Your \<b\>cart\</b\> is \[empty\](http\://a.example)”`, "web/locales/en.json:1")
	holds(t, e.hover("web/cart.js", "db.host"), "db.internal", "config/default.yml:2")
	if hover := e.hover("web/cart.js", "db.password"); strings.Contains(hover, "swordfish") || !strings.Contains(hover, "default.yml:4") {
		t.Errorf("the hover of a password is %q", hover)
	}
	same(t, "a withheld value", "", e.hover("web/cart.js", "PORT"))

	e.Open("web/locales/en.json", `{"cart": {"empty": "Not saved yet"}}`)
	holds(t, e.hover("web/cart.js", "cart.empty"), "Not saved yet")
}
