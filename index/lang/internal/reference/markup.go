package reference

import (
	"path"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// This file reads the conventions by which templates name code.

var (
	tagLibraries = lazy.Regexp(`\{%-?\s*load\s+(?:[\w ]+\sfrom\s)?([\w ]+)`)
	controllers  = lazy.Regexp(`(?:data-controller=|\bdata: *\{ *controller: *|stimulus_controller\()["']([\w -]+)`)
	bladeTag     = lazy.Regexp(`<x-([\w.-]+)`)
	livewireTag  = lazy.Regexp(`(?:<livewire:|@livewire\(["'])([\w.-]+)`)
	bladeCode    = lazy.Regexp(`(\{\{(?s:.*?)\}\}|\{!!(?s:.*?)!!\}|@\w+ ?\(.*)`)
	phpFunction  = lazy.Regexp(`(?:^|[^\w>:$@.\\])([a-z_]\w*)\(`)
	erbCode      = lazy.Regexp(`<%((?s:.*?))%>`)
	indentedCode = lazy.Regexp(`(?m)^\s*(?:-|[%.#\w-]*\s?=)(.*)`)
	rubyName     = lazy.Regexp(`"[^"#]*"|'[^']*'|[@:.$]*\w+(?:::\w+)*(?:\.\w+)?[?!]?:?`)
)

func (r *reader) readMarkup() {
	r.each(tagLibraries, func(names string, at int) {
		eachWord(names, at, func(name string, at int) { r.add(layer.PathEnding, "", "templatetags/"+name+".py", at) })
	})
	r.each(controllers, func(names string, at int) {
		eachWord(names, at, func(name string, at int) {
			for _, separator := range []string{"_", "-"} {
				file := strings.NewReplacer("--", "/", "-", separator).Replace(name + "-controller")
				r.add(layer.PathEnding, "", file, at)
			}
		})
	})
	switch path.Ext(r.file) {
	case ".php":
		r.readBlade()
	case ".erb":
		r.each(erbCode, r.readRuby)
	case ".haml", ".slim":
		r.each(indentedCode, r.readRuby)
	}
}

// eachWord calls found with each word of a text that starts at an offset.
func eachWord(text string, at int, found func(word string, at int)) {
	for start, word := range runs([]byte(text), func(c byte) bool { return c != ' ' }) {
		found(string(word), at+start)
	}
}

// readBlade reads the classes of components, and the global functions that the code calls.
func (r *reader) readBlade() {
	r.each(bladeTag, func(tag string, at int) { r.add(layer.NameEnding, "php", "View.Components."+classOfTag(tag), at) })
	r.each(livewireTag, func(tag string, at int) { r.add(layer.NameEnding, "php", "Livewire."+classOfTag(tag), at) })
	r.each(bladeCode, func(code string, at int) {
		for _, m := range phpFunction().FindAllStringSubmatchIndex(code, -1) {
			r.add(layer.FullName, "php", code[m[2]:m[3]], at+m[2])
		}
	})
}

// classOfTag turns "forms.date-input" into "Forms.DateInput".
func classOfTag(tag string) string {
	class := []byte(tag)
	for i, c := range class {
		if 'a' <= c && c <= 'z' && (i == 0 || tag[i-1] == '.' || tag[i-1] == '-') {
			class[i] -= 'a' - 'A'
		}
	}
	return strings.ReplaceAll(string(class), "-", "")
}

// readRuby reads the constants and the helpers in some code. A name of one word may as well be a
// local, so it counts only if it has arguments in parentheses.
func (r *reader) readRuby(code string, at int) {
	for _, m := range rubyName().FindAllStringIndex(code, -1) {
		written, start := code[m[0]:m[1]], at+m[0]
		name, method, hasMethod := strings.Cut(written, ".")
		switch {
		case strings.ContainsAny(written[:1], `"'@:.$`) || strings.HasSuffix(written, ":"):
		case facts.StartsUpper(name):
			dotted := strings.ReplaceAll(name, "::", ".")
			if r.add(layer.FullName, "ruby", dotted, start+len(name)-len(facts.LastName(dotted))); hasMethod {
				r.add(layer.FullName, "ruby", dotted+"."+method, start+len(name)+len("."))
			}
		case strings.Contains(name, "_") || !hasMethod && strings.HasPrefix(code[m[1]:], "("):
			r.add(layer.Helper, "ruby", name, start)
		}
	}
}
