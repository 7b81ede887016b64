package gate

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sextant/engine/internal/secret"
)

// pass returns what may be shown of one string.
func (g *Gate) pass(text string, at place) string {
	switch {
	case text == "" || at.kind == exact:
		return text
	case at.kind == width:
		return blank(text)
	case at.kind == lines:
		text = g.MaskKnown(text)
		g.reportLines(text, at)
		return text
	case at.kind == id:
		start, name := cutID(text)
		if _, path, ok := strings.Cut(start, ":"); ok {
			at.path = strings.TrimSuffix(path, ":")
		}
		at.kind = excerpt
		if shown := g.pass(name, at); shown != name {
			return start + shown
		}
		return text
	}
	if i := slices.IndexFunc(g.byPath[""], func(s *source) bool { return s.text == text }); i >= 0 {
		// A whole text of the request, which may be very long, needs no search word by word.
		shown := g.MaskKnown(g.byPath[""][i].masked())
		if shown != text {
			g.report.add(at, 0)
		}
		return shown
	}
	// The sources come first, so that the warning can name a file and a line.
	g.searchSources()
	masked := g.maskWords(g.maskExcerpts(text, at), at)
	alone := g.MaskKnown(masked)
	if strings.ContainsAny(alone, " =:") || g.isDistinctive(alone) {
		alone = secret.Mask("", alone)
	}
	if alone != masked {
		g.report.add(at, 0)
	}
	return alone
}

// maskExcerpts masks the secrets in the excerpts of several words that a source has just
// as they are written. Each word alone may well be an ordinary one.
func (g *Gate) maskExcerpts(text string, at place) string {
	pieces := []string{"", text}
	if at.kind == prose {
		pieces = strings.Split(text, "`")
	}
	changes := false
	for i := 1; i < len(pieces); i += 2 {
		if len(g.hiding) == 0 || len(wordsIn(pieces[i])) < 2 {
			continue
		}
		for _, s := range g.hiding {
			if !at.isAbout(s) && (s.origin != changed || at.kind != prose) {
				continue
			}
			if parts, line := s.secretsIn(pieces[i]); parts != nil {
				g.report.add(place{folder: at.folder, path: s.path}, line)
				pieces[i], changes = secret.Replace(pieces[i], parts), true
			}
		}
	}
	switch {
	case !changes:
		return text
	case at.kind == prose:
		return strings.Join(pieces, "`")
	}
	return pieces[1]
}

func (at place) isAbout(s *source) bool {
	return s.path != "" && (s.path == at.path || s.path == at.oldPath)
}

// maskWords masks the words of a string that a source has only in its secrets. Where an
// excerpt has several, all from the first to the last is masked.
func (g *Gate) maskWords(text string, at place) string {
	if len(g.hiding) == 0 {
		return text
	}
	var spans []secret.Span
	inQuote, end, joins := false, 0, false
	for _, word := range wordsIn(text) {
		if quotes := strings.Count(text[end:word.Start], "`"); quotes > 0 {
			inQuote, joins = inQuote != (quotes%2 == 1), false
		}
		end = word.End
		isMask := strings.HasPrefix(text[max(0, word.Start-1):], secret.Masked)
		if isMask || at.kind == prose && !inQuote && isInPath(text, word) {
			continue
		}
		s := g.hider(text[word.Start:word.End], at, inQuote)
		if s == nil {
			continue
		}
		g.report.add(place{folder: at.folder, path: s.path}, s.lineOf(fold(text[word.Start:word.End])))
		if last := len(spans) - 1; joins || last >= 0 && word.Start-spans[last].End == 1 {
			spans[last].End = word.End
		} else {
			spans = append(spans, word)
		}
		joins = at.kind != prose || inQuote
	}
	return secret.Replace(text, spans)
}

// isInPath reports whether a word of a sentence is a folder of a path, or follows one.
func isInPath(text string, word secret.Span) bool {
	start := strings.LastIndexByte(text[max(0, word.Start-256):word.Start], ' ') + 1 + max(0, word.Start-256)
	field, _, _ := strings.Cut(text[start:min(len(text), word.End+256)], " ")
	return strings.Contains(field, "/") && strings.Contains(field, ".") && !secret.IsDistinctive(text[word.Start:word.End])
}

// hider returns a source by which a word is secret, or nil.
//
// A word that could be an ordinary one is judged only by the texts that it may have come
// from: for a name that is its own file, and for a quote also the changed files.
func (g *Gate) hider(word string, at place, inQuote bool) *source {
	folded := fold(word)
	for _, s := range g.hiding {
		if !s.hides(folded) {
			continue
		}
		own := at.isAbout(s)
		switch {
		case s.unread:
			if own && at.kind == excerpt {
				return s
			}
		case g.isDistinctive(word) && !secret.Withheld(s.path), s.origin == requested && (at.path == "" || at.kind == prose):
			return s
		case at.kind == excerpt && own:
			return s
		case (inQuote && (own || s.origin == changed) || at.kind == excerpt && at.path == "" || g.isDistinctive(word)) && !g.changeShows(folded):
			return s
		}
	}
	return nil
}

// changeShows reports whether a changed file has a word outside its secrets. Evidence
// that quotes the word then gives nothing away.
func (g *Gate) changeShows(word string) bool {
	return slices.ContainsFunc(g.sources, func(s *source) bool { return s.origin == changed && s.shows(word) })
}

// reportLines notes which lines of a file are shown with a mask.
func (g *Gate) reportLines(text string, at place) {
	// The lines of a map are not those of a file, and its strings have been reported one by one.
	if at.path == "" || at.field == "Map.Text" || !strings.Contains(text, secret.Masked) {
		return
	}
	outline := at.owner.FieldByName("Outline")
	number := at.line
	for line := range strings.Lines(text) {
		if outline.IsValid() && outline.Bool() {
			written, _, _ := strings.Cut(line, ":")
			number, _ = strconv.Atoi(written) // 0 stands for an unknown line
		}
		if strings.Contains(line, secret.Masked) && !slices.ContainsFunc(g.byPath[at.path], func(s *source) bool { return s.spellsMask(number) }) {
			g.report.add(at, number)
		}
		number++
	}
}

// passJSON returns what may be shown of a member of the user's own JSON. It stays valid.
func (g *Gate) passJSON(value []byte, at place) []byte {
	key := ""
	if name := at.owner.FieldByName("Name"); name.IsValid() {
		key = strconv.Quote(name.String()) + ": "
	}
	whole := key + string(value)
	masked := g.MaskKnown(secret.Mask("plan.json", whole))
	if masked == whole {
		return value
	}
	g.report.add(place{}, 0)
	if shown, ok := strings.CutPrefix(masked, key); ok && json.Valid([]byte(shown)) {
		return []byte(shown)
	}
	return []byte(strconv.Quote(secret.Masked))
}

// blank returns a text with none of the characters of another, but as long in bytes, in
// characters and in units of UTF-16.
func blank(text string) string {
	if utf8.RuneCountInString(text) == len(text) {
		return strings.Repeat(" ", len(text))
	}
	var out strings.Builder
	for text != "" {
		_, size := utf8.DecodeRuneInString(text)
		out.WriteString([...]string{1: " ", 2: "·", 3: "•", 4: "𝄀"}[size])
		text = text[size:]
	}
	return out.String()
}
