package dart

import (
	"bytes"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/syntax"
)

// layers finds the messages of Flutter, and the environment. A call is no node of its own here,
// so the rows read the members and the arguments in a chain.
func layers() *layer.Table {
	return &layer.Table{
		Rows: []layer.Row{
			{Nodes: "member", Clues: "ocalizations L10n l10n S.of( S.current", Read: readAccessor},
			{Nodes: "arguments", Clues: "tr( plural(", Read: readTranslation},
			{Nodes: "index", Clues: "Platform.environment", Read: func(r *layer.Reader, c layer.Call) {
				if c.Node.Previous().TextIs("environment") {
					r.Use(facts.Setting, onlyValue(c.Node.First()), setting.Environment)
				}
			}},
		},
		Strings: "string", Inserts: "interpolation",
		Names:    "identifier name",
		Bindings: "variable", Binding: func(n syntax.Node) (name, value syntax.Node) { return n.First(), n.Child("expression") },
		Scopes: "block class",
	}
}

// onlyValue returns the one node of an expression that is no more than that, such as a string.
func onlyValue(expression syntax.Node) syntax.Node {
	if value := expression.First().First(); value.End() == expression.End() && value.Start() == expression.Start() {
		return value
	}
	return expression.Absent()
}

// readAccessor reads a member of the class that Flutter generates from ARB files. It is
// selected from "AppLocalizations.of(context)", or from a name that holds such a value.
func readAccessor(r *layer.Reader, c layer.Call) {
	before := c.Node.Previous()
	if before.Kind() == "identifier" && !holdsMessages(before) {
		_, value := r.Assigned(before)
		before = value.First().Last()
	}
	if holdsMessages(before) && !layer.IsOneOf(c.Node, "localeName toString") {
		// Other classes may be named so, and only the usual one is sure to have no other members.
		message.UseName(r, c.Node, message.Style{Formats: message.ARB, Loose: !before.Parent().First().TextIs("AppLocalizations")})
	}
}

// holdsMessages reports whether the chain up to a node gives that class's instance.
func holdsMessages(n syntax.Node) bool {
	if layer.IsOneOf(n, "l10n localizations appLocalizations") {
		return true
	}
	class := n.Previous()
	if n.Kind() == "arguments" && class.TextIs("of") {
		class = class.Previous()
	} else if !n.TextIs("current") {
		return false
	}
	return layer.IsOneOf(class, "S L10n") || class.IsLeaf() && bytes.HasSuffix(class.Bytes(), []byte("Localizations")) &&
		!layer.IsOneOf(class, "Localizations MaterialLocalizations CupertinoLocalizations WidgetsLocalizations")
}

// readTranslation reads "tr('key')" and "'key'.tr()", whose messages are in JSON files.
func readTranslation(r *layer.Reader, c layer.Call) {
	name := c.Node.Previous()
	if !layer.IsOneOf(name, "tr plural") {
		return
	}
	key := name.Previous()
	if key.Kind() != "string" {
		key = onlyValue(c.Node.First())
	}
	if key.Kind() == "string" {
		r.Use(facts.Message, key, message.Keyed)
	}
}
