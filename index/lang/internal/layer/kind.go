package layer

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// A Kind says how the keys of one kind match. Every function may be nil, and the zero Kind
// matches keys that are equal. The keys that the functions get have no hole but [Hole].
type Kind struct {
	// Word returns what a key has in common with all that it can match, with or without
	// their prefixes. Files are listed under it, so that a question opens few. If it is nil,
	// the word is the key.
	Word func(key string) string
	// Wider returns a second word for a provider: that of the keys with a hole which may mean it.
	// Either function returns [Hole] where too little is known of a key to match anything.
	Wider func(key string) string
	// WordIsWritten is set if a [Catalog] that provides a key has the Word in its text or its
	// path, in any case. The other catalogs are then not read.
	WordIsWritten bool
	// MayBe reports whether what a person has typed may be such a key. If it is nil, anything may.
	MayBe func(reference string) bool
	// Join puts a group's prefix before a key. If it is nil, they are just concatenated.
	Join func(prefix, key string) string
	// Tidy gives a complete key its usual form.
	Tidy func(key string) string
	// NewMatcher prepares the search among all the providers of one Word.
	NewMatcher func(provided []Provided) Matcher
	// Harm says what comes of a use that has lost its provider.
	Harm func(Loss) Harm
	// Versions is set if the providers that match together are versions of one thing, as the
	// translations of a message are. A reference to the key then means the first.
	Versions bool
	// TargetStandsIn is set if the Target of a provider is a constant or a field that stands for
	// the key. What uses that definition then reads the key.
	TargetStandsIn bool
}

// A Provided is a complete key, with what provides it. A provider that is mounted twice
// has two.
type Provided struct {
	// Node is a provider, or a whole file that has a [Placement].
	Node                    rule.DefRef
	Kind                    facts.Kind
	Key, Alias, Style, Path string
	// Uncertain says that the key may have a prefix that is not known, or has a hole.
	Uncertain bool
	// Mounts counts the mounts between the provider and its root.
	Mounts int
	Test   bool
}

// A Sought is a key to match.
type Sought struct {
	Key, Style string
	// Path is the file that uses the key. It is "" for a key that a person has typed.
	Path string
	Test bool
}

// A Matcher returns the providers that a key means, best first. If sure is false, it may
// mean any of them, or none.
type Matcher func(Sought) (found []Provided, sure bool)

// WordOf returns the Word of a key.
func (k *Kind) WordOf(key string) string {
	if key = Unfilled(key); k.Word != nil {
		return k.Word(key)
	}
	return key
}

// WordsOf returns each word under which a provider is found.
func (k *Kind) WordsOf(key, alias string) []string {
	words := []string{k.WordOf(key)}
	if alias != "" {
		words = append(words, k.WordOf(alias))
	}
	if k.Wider != nil {
		if wider := k.Wider(Unfilled(key)); wider != Hole {
			words = append(words, wider)
		}
	}
	return slices.Compact(words)
}

// Joined returns a key with a prefix.
func (k *Kind) Joined(prefix, key string) string {
	if k.Join != nil && prefix != "" {
		return k.Join(prefix, key)
	}
	return prefix + key
}

// Tidied returns a complete key in its usual form.
func (k *Kind) Tidied(key string) string {
	if k.Tidy != nil {
		return k.Tidy(key)
	}
	return key
}

// Matcher prepares the search among the providers of one Word.
func (k *Kind) Matcher(provided []Provided) Matcher {
	if k.NewMatcher != nil {
		return k.NewMatcher(provided)
	}
	byKey := map[string][]Provided{}
	for _, p := range provided {
		if byKey[p.Key] = append(byKey[p.Key], p); p.Alias != "" && p.Alias != p.Key {
			byKey[p.Alias] = append(byKey[p.Alias], p)
		}
	}
	return func(s Sought) ([]Provided, bool) { return s.Visible(byKey[s.Key]), IsWhole(s.Key) }
}

// Visible returns the providers that the seeker may mean: source never means a test's.
func (s Sought) Visible(provided []Provided) (visible []Provided) {
	for _, p := range provided {
		if !p.Test || s.Test || s.Path == "" {
			visible = append(visible, p)
		}
	}
	return visible
}

// Closeness says how near to the seeker a file or a folder of providers is. One among tests serves
// only what lies beside it, and is -1 for any other seeker.
func (s Sought) Closeness(folder string, isTest bool) int {
	near := Nearness(folder, s.Path)
	if isTest && s.Path != "" && near < strings.Count(folder, "/") {
		return -1
	}
	return near
}

// Best returns the items that have the highest score.
func Best[T any](all []T, score func(T) int) []T { return rule.Best(all, score) }

// Nearness counts the leading segments that two paths share.
func Nearness(a, b string) int {
	a, b = a+"/", b+"/"
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return strings.Count(a[:shared], "/")
}

// A Catalog reads the files that are lists of keys, such as translations and settings. Only
// its path says what such a file is for, and facts cannot depend on a path. So nothing of it
// is stored, and it is read when a question needs it.
type Catalog struct {
	Kind facts.Kind
	// Claims is asked about every path, and must be quick.
	Claims func(path string) bool
	// Read returns the providers. They need a Key and an At, and get the Catalog's Kind.
	Read func(path string, text []byte) []Provider
	// Wire is set if the files also lead to code, by their providers' targets or by the mounts
	// that it returns. The index cannot list those, so every such file is read to find one.
	Wire func(path string, text []byte) ([]Group, []Mount)
}

// A Placement gives files a key by where they lie, as a framework does for its templates or
// its pages.
type Placement struct {
	Kind facts.Kind
	// Files lists the files that may have a key with some Word, or with any if that is "".
	Files func(w rule.Workspace, word string) []rule.File
	// Key returns the key of a file, or "". If whole is set, the file itself provides the key.
	// Either way it is the prefix of the file's providers that are Under [ByPlacement].
	Key func(w rule.Workspace, path string) (key string, whole bool)
	// Style becomes [Provided.Style].
	Style string
}

// The index lists a file under these, as it does under the keys of package facts.

// AnyProviderKey lists the files that provide some key of a kind.
func AnyProviderKey(kind facts.Kind) string { return "P" + kind.String() }

// ProviderKey lists the files that provide a key with some Word.
func ProviderKey(kind facts.Kind, word string) string { return "P" + kind.String() + ":" + word }

// UserKey lists the files that use a key with some Word.
func UserKey(kind facts.Kind, word string) string { return "U" + kind.String() + ":" + word }

// MountKey lists the files that have a Mount.
func MountKey(kind facts.Kind) string { return "M" + kind.String() }

// TargetKey lists the files with a provider that leads to a name.
func TargetKey(name string) string { return "T" + name }

// Keys calls add with each key under which the index is to list the file.
func (f *File) Keys(kindOf func(facts.Kind) *Kind, add func(key string)) {
	for _, p := range f.Providers {
		add(AnyProviderKey(p.Kind))
		for _, word := range kindOf(p.Kind).WordsOf(p.Key, p.Alias) {
			add(ProviderKey(p.Kind, word))
		}
		// A member that does not exist leaves its owner as the target.
		for _, name := range [...]string{facts.LastName(p.Target.Name), p.Target.Member} {
			if name != "" {
				add(TargetKey(name))
			}
		}
	}
	for _, u := range f.Uses {
		add(UserKey(u.Kind, kindOf(u.Kind).WordOf(u.Key)))
	}
	for _, r := range f.References {
		add(ReferenceKey(r.Word()))
	}
	for _, m := range f.Mounts {
		add(MountKey(m.Kind))
	}
}
