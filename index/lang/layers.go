package lang

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/token"
	"sextant/index/lang/internal/view"
)

// This file names what Sextant knows of keys: the names that cross languages. Package
// internal/layer defines these, and docs/dev/layers.md explains them.

type (
	// Layers is what one file says about keys.
	Layers = layer.File
	// A Provider is where a key is declared.
	Provider = layer.Provider
	// A KeyUse is where a key is asked for.
	KeyUse = layer.Use
	// A KeySpan is the range of bytes in which a key is written.
	KeySpan = layer.Span
	// A Group says that a variable, a function or a file holds keys.
	Group = layer.Group
	// A Mount puts one group into another.
	Mount = layer.Mount
	// A KeyConstant is a string that other files may build keys from.
	KeyConstant = layer.Constant
	// A CodeRef points to code that only the graph may be able to find.
	CodeRef = layer.Ref
	// Matching says how the keys of one kind match.
	Matching = layer.Kind
	// A Matcher returns the providers that a key means.
	Matcher = layer.Matcher
	// A Provided is a complete key, with what provides it.
	Provided = layer.Provided
	// A Sought is a key to match.
	Sought = layer.Sought
	// A KeyLoss is a use whose provider a change has taken away.
	KeyLoss = layer.Loss
	// A Placement gives files a key by where they lie.
	Placement = layer.Placement
	// A Quote is a text from the screen, ready to be compared with messages.
	Quote = message.Quote
	// A QuoteFit says how well a message explains a Quote.
	QuoteFit = message.Fit
)

// The kinds of key.
const (
	Route    = facts.Route
	Message  = facts.Message
	Setting  = facts.Setting
	Template = facts.Template
	Token    = facts.Token
)

// The ways to follow a CodeRef.
const (
	ByOffset      = layer.ByOffset
	ByMention     = layer.ByMention
	ByEnclosure   = layer.ByEnclosure
	ByFullName    = layer.ByFullName
	ByConvention  = layer.ByConvention
	ByPath        = layer.ByPath
	ByFile        = layer.ByFile
	ByPlacement   = layer.ByPlacement
	ByLabel       = layer.ByLabel
	ByInheritance = layer.ByInheritance
	ByFolder      = layer.ByFolder
)

// What may come of a KeyLoss.
const (
	Harmless = layer.Harmless
	Doubtful = layer.Doubtful
	Fatal    = layer.Fatal
)

// Hole stands in a key for a part that is known only when the program runs.
const Hole = layer.Hole

// matchings says how each kind of key matches.
var matchings = map[Kind]*Matching{
	Route:    route.Kind(),
	Message:  message.Kind(),
	Setting:  setting.Kind(),
	Template: view.Kind(),
	Token:    token.Kind(),
}

// KeyKinds lists the kinds of key.
func KeyKinds() []Kind { return facts.KeyKinds() }

// MatchingOf returns how the keys of a kind match.
func MatchingOf(kind Kind) *Matching { return matchings[kind] }

// Placements returns those of all languages for one kind of key.
func Placements(kind Kind) []Placement { return known().placements[kind] }

// IsCatalog reports whether a path is that of a list of keys of some kind.
func IsCatalog(kind Kind, path string) bool {
	return slices.ContainsFunc(known().catalogs, func(c layer.Catalog) bool { return c.Kind == kind && c.Claims(path) })
}

// DescribesRoutes reports whether a file only lists the routes that code declares, as an OpenAPI file does.
func DescribesRoutes(path string) bool { return route.OpenAPI().Claims(path) }

// Wirings returns a test for each kind of catalog that mounts groups or leads to code.
func Wirings() (claims []func(path string) bool) {
	for _, c := range known().catalogs {
		if c.Wire != nil {
			claims = append(claims, c.Claims)
		}
	}
	return claims
}

// CatalogFaults counts the signs of syntax errors and merge conflicts in a list of keys. Only a
// rise in their number shows that an edit has made one.
func CatalogFaults(path string, text []byte) int { return keyfile.Faults(path, text) }

// NewQuote prepares a text to be compared with messages.
func NewQuote(text string) Quote { return message.NewQuote(text) }

// ShelfOf returns a name that all the translations of a catalog of messages share, and the rank
// of this one among them. The original comes first.
func ShelfOf(path string) (shelf string, rank int) { return message.Shelf(path) }

// ReadLayers returns what a file says about keys, given its Facts.Layers. It calls text only
// if the file is a catalog, whose providers are not stored, and returns any error of that.
func ReadLayers(path string, stored []byte, text func() ([]byte, error)) (*Layers, error) {
	f := layer.Decode(stored)
	for _, c := range known().catalogs {
		if !c.Claims(path) {
			continue
		}
		content, err := text()
		if err != nil {
			return f, err
		}
		read := c.Read(path, content)
		for i := range read {
			read[i].Kind = c.Kind
		}
		f.Providers = append(read, f.Providers...)
		if c.Wire != nil {
			groups, mounts := c.Wire(path, content)
			f.Groups, f.Mounts = append(f.Groups, groups...), append(f.Mounts, mounts...)
		}
		f.Finish(content)
	}
	return f, nil
}

// addLayers stores what rows have found in a text, and what the language's marks find there.
func (l *Language) addLayers(f *Facts, found *Layers, text []byte) {
	if layer.ReadMarks(found, text, l.spec.Marks); !found.IsEmpty() {
		found.Finish(text)
		f.Layers = found.Encode()
		found.Keys(MatchingOf, func(key string) { f.Keys = append(f.Keys, key) })
		slices.Sort(f.Keys)
		f.Keys = slices.Compact(f.Keys)
	}
}

// FillKey replaces each hole that a name fills by what value gives for that name's offset.
func FillKey(key string, value func(offset int) string) string { return layer.Fill(key, value) }

// IsWholeKey reports whether a key has no hole.
func IsWholeKey(key string) bool { return layer.IsWhole(key) }

// ShownKey returns a key as people see it.
func ShownKey(key string) string { return layer.Shown(key) }

// Nearness counts the leading segments that two paths share.
func Nearness(a, b string) int { return layer.Nearness(a, b) }

// AnyProviderKey is the key of the files that provide some key of a kind.
func AnyProviderKey(kind Kind) string { return layer.AnyProviderKey(kind) }

// ProviderKey is the key of the files that provide a key with some word.
func ProviderKey(kind Kind, word string) string { return layer.ProviderKey(kind, word) }

// UserKey is the key of the files that use a key with some word.
func UserKey(kind Kind, word string) string { return layer.UserKey(kind, word) }

// MountKey is the key of the files that have a Mount.
func MountKey(kind Kind) string { return layer.MountKey(kind) }

// TargetKey is the key of the files with a provider that leads to a name.
func TargetKey(name string) string { return layer.TargetKey(name) }
