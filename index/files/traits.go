package files

import "sextant/index/lang"

// Traits are what a file's text and the settings add to its path, in telling its language
// and its role.
type Traits struct {
	// LanguageName is "" if the path alone gives the language.
	LanguageName string
	// Generated says that the text has a generator's notice.
	Generated bool
	// Origin is known only for a file in a folder called "vendor".
	Origin Origin
}

// TraitsOf reads the traits of a decoded text.
func (f Formats) TraitsOf(file string, text []byte) Traits {
	t := Traits{LanguageName: f.LanguageName(file), Generated: LooksGenerated(text)}
	if t.LanguageName == "" {
		t.LanguageName = lang.Sniff(file, text)
	}
	t.Origin = originOf(file, t.LanguageAt(file), text)
	return t
}

// LanguageAt returns the language of a file with these traits.
func (t Traits) LanguageAt(file string) *lang.Language { return lang.DetectAs(file, t.LanguageName) }
