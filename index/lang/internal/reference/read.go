// Package reference finds the files and the definitions that settings, markup, style sheets and scripts
// spell, and says what each [layer.Reference] means.
//
// Only its path says what such a file is for, and most questions need none of them. So, as with a
// catalog, nothing is stored, and a file is read when a question needs it. The references in the
// strings of code are stored with its keys.
package reference

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// A reader gathers the references of one file.
type reader struct {
	// text has its comments blanked.
	text []byte
	file string
	all  []layer.Reference
}

func (r *reader) add(form layer.Form, family, name string, at int) {
	if name != "" && len(name) <= layer.MaxReference {
		r.all = append(r.all, layer.Reference{Form: form, Name: name, Family: family, At: at})
	}
}

// A format is a kind of file, with the ways in which it refers to others.
type format uint8

const (
	none format = iota
	settings
	commands // settings or a script, which may run a module
	xml
	markup
	styles
)

// formats has the format of each extension, and of each name that needs none.
var formats = sync.OnceValue(func() map[string]format {
	all := map[string]format{}
	for f, names := range map[format]string{
		settings: ".json .jsonc .json5 .neon .properties .factories .imports .gradle .pro .cmake .bazel .bzl .nix",
		commands: ".yml .yaml .toml .ini .cfg .conf .service .sh .bash .mk .ps1 .bat dockerfile containerfile makefile procfile justfile",
		xml:      ".xml .plist .xaml .axaml .fxml .storyboard .xib .ui .qrc .config .csproj .props .targets .tld",
		markup:   ".html .htm .xhtml .jinja .jinja2 .j2 .njk .twig .erb .haml .slim .heex .eex .jsp .ejs .hbs .liquid .pug .cshtml .razor .tmpl .gohtml .tpl",
		styles:   ".css .scss .sass .less .styl .pcss",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = f
		}
	}
	return all
})

// listing matches the names of the files that a tool writes, or that list what it is to pass over.
var listing = lazy.Regexp(`baseline|_todo\.|[-.]lock\.|coverage`)

func formatOf(file string) format {
	base := strings.TrimSuffix(strings.ToLower(path.Base(file)), ".dist")
	stem, _, _ := strings.Cut(base, ".")
	found := cmp.Or(formats()[path.Ext(base)], formats()[stem])
	switch {
	case strings.HasSuffix(base, ".blade.php"):
		return markup
	case base == "cmakelists.txt" || strings.Contains(file, "META-INF/") && found == none:
		return settings
	case found == none || listing().MatchString(base):
		return none
	}
	return found
}

// Claims reports whether a file at some path may have references that are not stored.
func Claims(file string) bool { return formatOf(file) != none }

// Read returns those references, in the order of the text.
func Read(file string, text []byte) []layer.Reference {
	r := &reader{text: withoutComments(text), file: file}
	switch format := formatOf(file); format {
	case styles:
		r.all = StyleImports(r.text, 0)
	case xml:
		r.readWords(format)
		r.readXML()
	case markup:
		r.readWords(format)
		r.readMarkup()
	case settings, commands:
		r.readWords(format)
		r.readClassOptions()
	}
	slices.SortStableFunc(r.all, func(a, b layer.Reference) int { return cmp.Compare(a.At, b.At) })
	return slices.Compact(r.all)
}

var comment = lazy.Regexp(`(?m)^[ \t]*(?:#(?:[ \t#].*)?|//.*|;.*)$|[ \t]# .*|^[ \t]*/\*(?s:.*?)\*/`)

func withoutComments(text []byte) []byte {
	text = layer.WithoutComments(text)
	for _, at := range comment().FindAllIndex(text, -1) {
		syntax.Blank(text[at[0]:at[1]])
	}
	return text
}

// readWords finds what looks like a path or a full name, wherever it stands.
func (r *reader) readWords(f format) {
	for start, word := range runs(r.text, layer.IsPathByte) {
		word = bytes.TrimRight(word, ".")
		isProgram := f == commands && (bytes.HasPrefix(word, []byte("bin/")) || bytes.HasPrefix(word, []byte("script"))) && bytes.Contains(word, []byte("/"))
		isInPattern := start > 0 && r.text[start-1] == '*'
		if (layer.IsPath(word) || isProgram) && !isInPattern && (f != markup || isQuoted(r.text, start)) {
			r.add(layer.Path, "", string(word), start)
		}
	}
	isNameByte := func(c byte) bool { return layer.IsPathByte(c) && c != '@' || strings.IndexByte(`\:$#`, c) >= 0 }
	for start, word := range runs(r.text, isNameByte) {
		name, last := layer.DottedName(bytes.TrimRight(word, ":"))
		switch {
		case !strings.Contains(name, "."):
		case layer.HasType(name) && (f != markup || bytes.Contains(word, []byte(`\`)) || strings.Count(name, ".") > 1):
			r.add(layer.FullName, "", name, start+last)
		case f == commands && !bytes.HasSuffix(word, []byte(":")):
			r.add(layer.FullName, "python", name, start+last)
		}
	}
}

func isQuoted(text []byte, start int) bool {
	return start > 0 && strings.IndexByte(`"'=}`, text[start-1]) >= 0
}

// runs yields each longest run of some bytes, with its offset.
func runs(text []byte, accepts func(byte) bool) func(func(int, []byte) bool) {
	return func(yield func(int, []byte) bool) {
		for start := 0; start < len(text); start++ {
			end := start
			for end < len(text) && accepts(text[end]) {
				end++
			}
			if end > start && end-start <= layer.MaxReference && !yield(start, text[start:end]) {
				return
			}
			start = end
		}
	}
}

// each calls found with the first group of each match of a pattern, and its offset.
func (r *reader) each(pattern func() *regexp.Regexp, found func(text string, at int)) {
	for _, m := range pattern().FindAllSubmatchIndex(r.text, -1) {
		found(string(r.text[m[2]:m[3]]), m[2])
	}
}

var classOption = lazy.Regexp(`(?m)\b(?:class|class_name|job|worker)["']?: *["']?([A-Z]\w+)["']?,?\s*$`)

// readClassOptions reads a class that is in no namespace, as the schedules of Ruby's jobs name one.
func (r *reader) readClassOptions() {
	r.each(classOption, func(name string, at int) { r.add(layer.FullName, "ruby", name, at) })
}

var (
	// Android starts a name with a dot in the application's own package. Apple's and Qt's editors, and XAML, give the package apart.
	shortClass = lazy.Regexp(`(?:android:(?:name|targetActivity|backupAgent)="\.?|customClass="|<class>|</?(?:local|views|controls|converters|vm):)([\w.]+)`)
	module     = lazy.Regexp(`\$\(PRODUCT_MODULE_NAME\)\.(\w+)`)
	mapper     = lazy.Regexp(`<mapper\s[^>]*namespace\s*=\s*"([\w.]+)"`)
	statement  = lazy.Regexp(`<(?:select|insert|update|delete)\s[^>]*?\bid\s*=\s*"(\w+)"`)
	ownerClass = lazy.Regexp(`\b(?:x:Class|fx:controller)="([\w.]+)"`)
	handler    = lazy.Regexp(`\s(?:on[A-Z]\w*="#|(?:Click|Clicked|Tapped|Loaded|\w+Changed)=")(\w+)"`)
	bean       = lazy.Regexp(`<bean\s[^>]*>`)
	beanClass  = lazy.Regexp(`\sclass="([\w.]+)"`)
	beanMethod = lazy.Regexp(`\s(?:init|destroy|factory)-method="(\w+)"`)
)

// readXML reads the classes that are not written in full, and the methods of a class that an element names.
func (r *reader) readXML() {
	for _, pattern := range []func() *regexp.Regexp{shortClass, module} {
		r.each(pattern, func(name string, at int) {
			// A full name has been read already, and a permission is no class.
			if facts.StartsUpper(facts.LastName(name)) && (r.text[at-1] == '.' || !strings.Contains(name, ".")) {
				r.add(layer.NameEnding, "", name, at+len(name)-len(facts.LastName(name)))
			}
		})
	}
	r.readMethods(0, len(r.text), mapper, statement)
	r.readMethods(0, len(r.text), ownerClass, handler)
	for _, tag := range bean().FindAllIndex(r.text, -1) {
		r.readMethods(tag[0], tag[1], beanClass, beanMethod)
	}
}

// readMethods reads the methods that a range names, if it names their class too.
func (r *reader) readMethods(start, end int, class, method func() *regexp.Regexp) {
	text := r.text[start:end]
	if owner := class().FindSubmatch(text); owner != nil {
		for _, m := range method().FindAllSubmatchIndex(text, -1) {
			r.add(layer.FullName, "", string(owner[1])+"."+string(text[m[2]:m[3]]), start+m[2])
		}
	}
}

var (
	styleImport = lazy.Regexp(`(?:@(?:import|use|forward|require|reference|config|plugin)\s*(?:\([\w, ]*\)\s*)?(?:url\()?|\b(?:composes:|@value)[^;"'{}]*\bfrom\s*)((?:["'][^"'\s]+["'],?\s*)+)`)
	quoted      = lazy.Regexp(`["']([^"']+)["']`)
)

// StyleImports finds the imports of a style sheet, whose text starts at some offset.
func StyleImports(text []byte, offset int) (all []layer.Reference) {
	for _, m := range styleImport().FindAllSubmatchIndex(text, -1) {
		list := text[m[2]:m[3]]
		for _, q := range quoted().FindAllSubmatchIndex(list, -1) {
			all = append(all, layer.Reference{Form: layer.StyleSheet, Name: string(list[q[2]:q[3]]), At: offset + m[2] + q[2]})
		}
	}
	return all
}

// StyleMarks read the imports in the style sheet of a component.
func StyleMarks() []layer.Mark {
	return []layer.Mark{{After: "<style", Read: func(m *layer.Markup, at int) {
		sheet, _, _ := bytes.Cut(m.Text[at:], []byte("<"))
		if bytes.IndexByte(sheet, '@') >= 0 {
			m.References = append(m.References, StyleImports(withoutComments(sheet), at)...)
		}
	}}}
}
