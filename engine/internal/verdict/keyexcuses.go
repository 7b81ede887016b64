package verdict

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/engine/internal/lazy"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

// weighLoss says how sure it is that a use fails without its provider.
func (j *judge) weighLoss(l keyLoss, beside neighbours) certainty {
	file := l.From.File
	loss := lang.KeyLoss{
		Sought: lang.Sought{Key: l.Key, Style: l.Style, Path: j.after.Path(file), Test: j.after.Role(file) == files.Test},
		Was:    l.was, Now: l.Found, Sure: l.Sure,
	}
	if p := j.before.Provider(l.was.Node); p != nil {
		loss.Text = p.Text
	}
	harm, text := lang.MatchingOf(l.Kind).HarmOf(loss), *j.after.version(file)
	// A client with two bases makes two requests of one text, and one of them may still arrive.
	isServed := func(u graph.BoundKey) bool {
		return u.Under.By != 0 && u.Key != l.Key && u.Sure && len(u.Found) > 0
	}
	if harm == lang.Harmless || slices.ContainsFunc(beside.byPlace[l.At], isServed) || hasFallback(text, l.KeyUse) || j.isAskedFor(l, beside.byKey[l.Key]) ||
		l.Kind == lang.Route && len(j.after.namesakes(text.Slice(l.At.Start, l.At.End))) > 0 { // a function now stands for a route's helper
		return sound
	}
	if loss.Test && strings.HasSuffix(loss.Path, ".html") {
		return sound // it is a page that was saved from some other site
	}
	// A test that the change has seen to may well expect the failure.
	isTended := loss.Test && j.Making(loss.Path) != nil
	if harm == lang.Doubtful || isTended || j.mayBeProvidedUnseen(l) {
		return doubtful
	}
	return proved
}

var (
	// fallbacks match the text that follows a key, if its read has a default.
	fallbacks = map[lang.Kind]func() *regexp.Regexp{
		lang.Message:  lazy.Regexp("^[\"'`]?(?:\\s*,\\s*[\"'`]|[^)>]*?\\b(?i:default(?:_?value|_?message|s)?|fallback)[\"']?\\s*[:=]|\\s*\\)\\s*(?:\\|\\||\\?[?:]))"),
		lang.Setting:  lazy.Regexp("^[\"'`]?(?:\\s*,|[:-]|[\\s)\\]]*(?:\\|\\|?|\\?[?:]|or\\b|\\{|\\.(?:unwrap_or|ok\\(|presence|present)))"),
		lang.Template: lazy.Regexp(`^["']?\s*ignore[ _]missing`),
	}
	// question matches the text before a key, if the code only asks whether there is one.
	question = lazy.Regexp("\\b(?:te|has|hasattr|exists\\??|key\\?|include\\?)\\((?:settings, *)?[\"'`:]?$")
	// borrowing matches a line by which a catalog takes keys from another.
	borrowing = lazy.Regexp(`<<:|:\s+\*\w|\.\.\.\w|\b(?:array_merge|array_replace|require|include|import)\b`)
)

func hasFallback(v change.Version, u lang.KeyUse) bool {
	fallback := fallbacks[u.Kind]
	return fallback != nil && fallback().MatchString(v.Slice(u.At.End, u.At.End+maxLineSize))
}

// isAskedFor reports whether the file of a use tests for its key, there or anywhere.
func (j *judge) isAskedFor(l keyLoss, alike []graph.BoundKey) bool {
	type key struct {
		at  graph.Site
		key string
	}
	return remembered(j, key{graph.Site{File: l.From.File}, l.Key}, func() bool {
		v := *j.after.version(l.From.File)
		return slices.ContainsFunc(alike, func(u graph.BoundKey) bool {
			start, _ := lineAround(v, u.At.Start)
			return question().MatchString(v.Slice(start, u.At.Start))
		})
	})
}

// mayBeProvidedUnseen reports whether the change may provide a lost key in a way that Sextant
// cannot read.
func (j *judge) mayBeProvidedUnseen(l keyLoss) bool {
	type key lang.Provided
	return remembered(j, key(l.was), func() bool {
		p := j.before.Provider(l.was.Node)
		now, hasSuccessor := j.successor(l)
		switch {
		case p == nil:
			return j.addsFileFor(l.was)
		case hasSuccessor:
			// A key that keeps its text has only lost its catalog's place, which the project may have set anew.
			return now.Uncertain || now.Mounts < l.was.Mounts || now.Key == l.was.Key && now.Alias == l.was.Alias
		case l.edit == nil || l.edit.IsGone() && lang.IsCatalog(l.Kind, l.was.Path):
			return true
		}
		return j.isReplacedByOtherText(l, p) || j.strayWords(l.Kind)[lastWordOf(l.was.Key)]
	})
}

// addsFileFor reports whether the change brings a file whose path ends as that of a lost template
// or page did. The project may have another folder for those now, or another engine.
func (j *judge) addsFileFor(was lang.Provided) bool {
	stem, _, _ := strings.Cut(path.Base(was.Path), ".")
	if was.Kind == lang.Template {
		stem = path.Join(path.Dir(was.Key), stem)
	}
	return slices.ContainsFunc(j.Edits, func(e *change.Edit) bool {
		return e.After != nil && (e.Before == nil || e.IsGone()) && strings.Contains("/"+e.Path, "/"+stem+".") &&
			(strings.Contains(stem, "/") || path.Dir(e.Path) == path.Dir(was.Path) || !strings.HasPrefix(e.Path, path.Dir(was.Path)+"/"))
	})
}

// isReplacedByOtherText reports whether a provider's file has gained lines that may stand for
// it: in a catalog any that borrow keys, and in code any in its place that declare none.
func (j *judge) isReplacedByOtherText(l keyLoss, p *lang.Provider) bool {
	e := l.edit
	if lang.IsCatalog(l.Kind, l.was.Path) {
		type key *change.Edit
		return remembered(j, key(e), func() bool {
			return slices.ContainsFunc(e.Hunks, func(h change.Hunk) bool { return borrowing().MatchString(e.New.Text(h.New)) })
		})
	}
	i := e.Hunks.Replacing(p.Line)
	if i < 0 {
		return true // its own line is still there
	}
	providers := j.after.layersOf(e.New).Providers
	for line := e.Hunks[i].New.Start; line < e.Hunks[i].New.End; line++ {
		declares := func(other lang.Provider) bool { return other.StartLine <= line && line <= other.EndLine }
		if text := e.New.Line(line); strings.ContainsFunc(text, isOfWord) && !lang.LooksLikeComment(text) && !slices.ContainsFunc(providers, declares) {
			return true
		}
	}
	return false
}

// strayWords returns the words of the change's new lines, but for those lines that declare or use
// a key of a kind. Documents, tests and comments provide no key, and so do not count.
func (j *judge) strayWords(kind lang.Kind) map[string]bool {
	type key lang.Kind
	return remembered(j, key(kind), func() map[string]bool {
		words := map[string]bool{}
		for _, e := range j.Edits {
			file, ok := e.New.File()
			if !ok || j.after.Role(file) == files.Doc || j.after.Role(file) == files.Test {
				continue
			}
			explained := linesWithKeys(e.New, j.after.Layers(file), kind)
			for _, h := range e.Hunks {
				for line := h.New.Start; line < h.New.End; line++ {
					if text := e.New.Line(line); !explained[line] && !lang.LooksLikeComment(text) {
						for _, word := range terms.Words(text) {
							words[word] = true
						}
					}
				}
			}
		}
		return words
	})
}

func linesWithKeys(v change.Version, l *lang.Layers, kind lang.Kind) map[int]bool {
	lines := map[int]bool{}
	for _, p := range l.Providers {
		lines[p.Line] = lines[p.Line] || p.Kind == kind
	}
	for _, u := range l.Uses {
		if u.Kind == kind {
			lines[v.At(u.At.Start)] = true
		}
	}
	return lines
}

// lastWordOf returns the last word of a key that is not a route's parameter.
func lastWordOf(key string) (last string) {
	for offset, word := range terms.Words(key) {
		if offset == 0 || key[offset-1] != '{' {
			last = word
		}
	}
	return last
}
