package message

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/index/internal/locale"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/terms"
)

// Kind says how the keys of messages match.
func Kind() *layer.Kind {
	return &layer.Kind{
		Word: word, Wider: parentWord, WordIsWritten: true, Versions: true, NewMatcher: newMatcher, Harm: harm,
		// A plain word is far more often meant as the name of some code.
		MayBe: func(reference string) bool { return strings.ContainsAny(reference, "._: ") },
	}
}

// split cuts a key before its last segment, which no namespace or scope can change. A sentence
// is one segment.
func split(key string) (parent, last string) {
	head, _, _ := strings.Cut(key, " ")
	i := strings.LastIndexAny(strings.TrimRight(head, ".:/"), ".:/")
	return key[:max(i, 0)], key[i+1:]
}

// word gives a key whose last segment is not known the word of its siblings.
func word(key string) string {
	if _, last := split(key); strings.Contains(last, layer.Hole) {
		return parentWord(key)
	}
	_, last := split(withoutPlural(key))
	return wordsOf(last)
}

func parentWord(key string) string {
	parent, _ := split(key)
	if _, last := split(parent); last != "" {
		return wordsOf(last) + ".*"
	}
	return layer.Hole
}

// wordsOf returns the first parts of a segment that the index has as words, however a catalog
// escapes the characters around them.
func wordsOf(segment string) string {
	const maxParts = 4 // enough to tell sentences apart; chosen by eye
	parts := make([]string, 0, maxParts)
	for field := range strings.SplitSeq(segment, " ") {
		if strings.ContainsFunc(field, func(c rune) bool { return c < ' ' || c > '~' || c == '%' }) {
			continue
		}
		for _, w := range terms.Words(field) {
			if '0' <= w[0] && w[0] <= '9' {
				continue
			}
			for _, part := range terms.Split(w) {
				if len(part) > 1 && part[0] > '9' {
					parts = append(parts, part)
				}
			}
		}
		if len(parts) >= maxParts {
			break
		}
	}
	return strings.Join(parts, " ")
}

// pluralForms are Unicode's categories, and the one that i18next had before it took those.
var pluralForms = []string{"zero", "one", "two", "few", "many", "other", "plural"}

// withoutPlural cuts the ending that i18next gives to each form of a message.
func withoutPlural(key string) string {
	if i := strings.LastIndexByte(key, '_'); i > 0 && slices.Contains(pluralForms, key[i+1:]) {
		return strings.TrimSuffix(key[:i], "_ordinal")
	}
	return key
}

// Specifier stands in the key of a use for a value that Swift puts into a string.
const Specifier = "%@"

var specifier = lazy.Regexp(`%(?:\d+\$)?[\d.]*(?:@|l{0,2}[dufg])`)

// A candidate is a provider, with what its path and its style say.
type candidate struct {
	layer.Provided
	place locale.Place
	style Style
}

// A shelf is what the translations of one catalog share.
type shelf struct{ home, name string }

func (c candidate) shelf() shelf { return shelf{c.place.Home, c.place.Name} }

// Shelf returns a name that all the translations of a catalog share, and the rank of this one
// among them. The original comes first.
func Shelf(file string) (name string, rank int) {
	place := locale.Of(file)
	return place.Home + "//" + place.Name, rankOf(place)
}

func rankOf(place locale.Place) int {
	switch {
	case place.Tag == "" || place.Tag == locale.Base:
		return 0
	case place.Language != locale.Base:
		return 3
	case strings.HasSuffix(strings.ToLower(place.Tag), "us"):
		return 1
	}
	return 2
}

func newMatcher(provided []layer.Provided) layer.Matcher {
	all := make([]candidate, len(provided))
	for i, p := range provided {
		all[i] = candidate{Provided: p, style: parseStyle(p.Style)}
		all[i].place = locale.Of(p.Path)
		if tag := all[i].style.Book; tag != "" { // all such files of an application are merged
			home, _, _ := strings.Cut(all[i].place.Home, "/locales/")
			all[i].place = locale.Place{Home: strings.TrimSuffix(home, "/locales") + "/locales", Tag: tag, Language: locale.Language(tag)}
		}
		if all[i].style.Formats == Apple && strings.Contains(p.Key, "%") {
			all[i].Alias = specifier().ReplaceAllString(p.Key, Specifier)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(rankOf(a.place), rankOf(b.place)) })
	// Thousands of keys may end in one word, such as "title".
	byKey := map[string][]*candidate{}
	for i := range all {
		for _, key := range all[i].keys() {
			byKey[key] = append(byKey[key], &all[i])
		}
	}
	return func(s layer.Sought) ([]layer.Provided, bool) { return match(all, byKey, s) }
}

func match(all []candidate, byKey map[string][]*candidate, s layer.Sought) (provided []layer.Provided, sure bool) {
	style, typed := parseStyle(s.Style), s.Path == ""
	var found []candidate
	for _, want := range spellings(s, style) {
		fitting := byKey[want.key]
		if !layer.IsWhole(want.key) {
			fitting = nil
			for i := range all {
				if layer.Fits(want.key, all[i].Key) {
					fitting = append(fitting, &all[i])
				}
			}
		}
		for _, c := range fitting {
			if (typed || strings.Contains(style.Formats, c.style.Formats) && (s.Test || !c.Test)) && c.isIn(want.book) {
				found = append(found, *c)
			}
		}
		if found != nil {
			break
		}
	}
	sure = layer.IsWhole(s.Key)
	if found == nil {
		// The other formats show the key itself if they lack it, or have it from a library.
		return nil, sure && !style.Loose && strings.ContainsAny(style.Formats, Keyed+Android+Resx+ARB)
	}
	if !style.Elsewhere {
		found = layer.Best(found, func(c candidate) int { return s.Closeness(c.place.Home, c.Test) })
	}
	found = layer.Best(found, func(c candidate) int { return c.fit(s, style) })
	if !style.Elsewhere {
		// Of two catalogs that are equally near, the deeper one belongs to some other part.
		found = layer.Best(found, func(c candidate) int { return -strings.Count(c.place.Home, "/") })
	}
	agree := !slices.ContainsFunc(found, func(c candidate) bool { return c.place.Home != found[0].place.Home })
	if style.Formats != Android { // whose files in one folder are all one catalog
		agree = !slices.ContainsFunc(found, func(c candidate) bool {
			return c.shelf() != found[0].shelf() || c.style.Context != found[0].style.Context
		})
	}
	seen := map[shelf]bool{}
	for _, c := range found {
		// A person who must choose is shown each catalog once.
		if agree || !typed || !seen[c.shelf()] {
			seen[c.shelf()], provided = true, append(provided, c.Provided)
		}
	}
	return provided, sure && agree && s.Closeness(found[0].place.Home, found[0].Test) >= 0
}

// A spelling is a key in a book. With no book, any will do.
type spelling struct{ book, key string }

// spellings lists what a use may mean, best first.
func spellings(s layer.Sought, style Style) []spelling {
	key, book := s.Key, style.Book
	if len(key) > 1 && key[0] == '.' && key[1] != '.' && key[1] != ' ' && style.Formats != Gettext {
		return lazySpellings(s.Path, key)
	}
	var all []spelling
	if namespace, rest, ok := strings.Cut(key, ":"); ok && rest != "" && rest[0] != ' ' && !strings.Contains(namespace, " ") {
		// Laravel puts a package before "::", and i18next a namespace before ":".
		if all = []spelling{{book, key}}; rest[0] == ':' {
			return append(all, spelling{"", rest[1:]})
		}
		key, book = rest, namespace
	}
	if all = append(all, spelling{book, key}); book != "" && strings.Contains(style.Formats, Keyed) {
		// One file may hold all the namespaces, or be the only one.
		all = append(all, spelling{"", book + "." + key}, spelling{unnamed, key})
	}
	return all
}

// unnamed is the book of the catalogs whose file is named by its language alone.
const unnamed = "/"

// lazySpellings completes a key of Rails that starts with a dot, by the path of its view or its
// controller. In a controller the key starts with the action, which the catalog may leave out.
func lazySpellings(file, key string) []spelling {
	for _, root := range []string{"views/", "controllers/", "mailers/", "components/"} {
		if _, rest, ok := strings.Cut("/"+file, "/"+root); ok {
			rest, _, _ = strings.Cut(rest, ".")
			scope := strings.ReplaceAll(strings.ReplaceAll(strings.TrimSuffix(rest, "_controller"), "/_", "/"), "/", ".")
			if _, short, ok := strings.Cut(key[1:], "."); ok && path.Ext(file) == ".rb" {
				return []spelling{{"", scope + key}, {"", scope + "." + short}}
			}
			return []spelling{{"", scope + key}}
		}
	}
	return nil
}

func (c candidate) isIn(book string) bool {
	name := c.place.Name
	return book == "" || book == name || book == path.Base(name) || book == unnamed && name == ""
}

// keys returns the distinct keys that a candidate answers to.
func (c candidate) keys() []string {
	keys := []string{c.Key, c.Alias}
	if key := withoutPlural(c.Key); c.style.Formats == Keyed {
		keys = append(keys, key)
		if name := c.place.Name; name != "" { // some libraries merge the files of a language under their names
			keys = append(keys, strings.ReplaceAll(name, "/", ".")+"."+key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// defaultBooks are those in which libraries look if a use names none.
var defaultBooks = lazy.Words("messages translation common default django Localizable")

// fit prefers the context that a use names, and then the book that it would have by default.
func (c candidate) fit(s layer.Sought, style Style) (fit int) {
	context := style.Context
	if path.Ext(s.Path) == ".qml" {
		context = strings.TrimSuffix(path.Base(s.Path), ".qml")
	}
	if c.style.Context == context {
		fit += 4
	}
	switch name := c.place.Name; {
	case strings.HasSuffix(name, "js") && strings.HasSuffix(s.Path, ".js"): // a domain for the browser
		fit += 2
	case name == "" || defaultBooks()[name]:
		fit++
	}
	return fit
}
