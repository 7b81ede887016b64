package node

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A search counts the matches of one reference and keeps the best.
//
// A short reference can match a large share of millions of names. The index
// gives each in lower case, with its kind and its file, which bounds its score
// and its id; a file is decoded only if that bound would make a shortlist.
type search struct {
	*catalog
	scope     string // "" or "dir/"
	exactOnly bool
	arity     int // of the function that "add/2" names, or anyArity

	total int
	// best keeps the matches with the highest scores. first keeps the one with the lowest
	// id, and is used only by the strategy FirstMatch.
	best, first shortlist
	// types holds the lower-cased names of the types that match. Their constructors, and
	// the files that are named after them, are not listed as further matches.
	types map[string]bool
	// providers are those that a key has matched, likeliest first.
	providers []index.DefRef
}

func newSearch(s *index.Snapshot, opts Options, size int) *search {
	q := &search{
		catalog:   newCatalog(s),
		scope:     scopePrefix(opts.Scope),
		exactOnly: opts.ExactOnly,
		arity:     anyArity,
		best:      shortlist{size: size, byScore: true},
		types:     map[string]bool{},
	}
	if opts.Strategy == answer.FirstMatch {
		q.first.size = 1
	}
	return q
}

// scopePrefix returns what the paths inside a folder start with.
func scopePrefix(scope string) string {
	return strings.TrimLeft(path.Clean("/"+scope)+"/", "/")
}

func (q *search) run(reference string) {
	if q.matchID(reference) || q.matchKeyID(reference) {
		return
	}
	asPath := q.relative(reference)
	var name string
	name, q.arity = cutArity(reference)
	name = q.withoutCallMark(withDots(withoutArguments(name)))
	if parts := splitQualified(name); len(parts) > 1 {
		q.matchQualified(parts, asPath)
	} else {
		q.matchName(name)
		q.matchTag(name)
	}
	q.matchPath(asPath)
	q.matchFields(name)
	q.matchKeys(reference)
}

// relative spells a reference as the index spells paths.
func (q *search) relative(reference string) string {
	if root := q.s.Root().Dir; root != "" && filepath.IsAbs(reference) {
		if rel, err := filepath.Rel(root, reference); err == nil && filepath.IsLocal(rel) {
			return filepath.ToSlash(rel)
		}
	}
	if _, ok := q.s.Lookup(reference); ok {
		return reference // a backslash can be part of a name
	}
	return strings.TrimPrefix(strings.ReplaceAll(reference, `\`, "/"), "./")
}

// matchID handles "fn:PATH:name" and the other ids. It also takes "PATH:name"
// and "PATH::Type::name", as test runners print them, for qualified names, and
// "PATH:line".
func (q *search) matchID(reference string) (found bool) {
	prefix, rest, _ := strings.Cut(reference, ":")
	if f, ok := q.s.Lookup(rest); ok && prefix == filePrefix {
		q.offerFile(f, exactID)
		return true
	}
	for f := range q.filesBeforeColon(rest) {
		if i := slices.Index(q.idsOf(f), reference); i >= 0 && q.defsOf(f)[i].Kind != lang.Section {
			q.offerDef(index.DefRef{File: f, Def: i}, exactID)
			return true
		}
	}
	for f, name := range q.filesBeforeColon(reference) {
		if line, err := strconv.Atoi(name); err == nil && line > 0 {
			q.offerAround(f, line)
			return true
		}
		// A member matches by its bare name too, unless a definition in the file has that as
		// its whole qualified name.
		name = strings.Join(splitQualified(name), ".")
		if q.offerEach(f, func(def *lang.Def) bool { return def.Qualified() == name }) ||
			q.offerEach(f, func(def *lang.Def) bool { return def.Name == name }) {
			found = true
		}
	}
	return found
}

// offerEach offers the definitions of a file that fit, as exact names.
func (q *search) offerEach(f index.FileID, fits func(*lang.Def) bool) (found bool) {
	defs := q.defsOf(f)
	for i := range defs {
		if defs[i].Kind != lang.Section && fits(&defs[i]) {
			q.offerDef(index.DefRef{File: f, Def: i}, exactName)
			found = true
		}
	}
	return found
}

// offerAround offers the first definition that is named on a line, or else the
// innermost that holds the line, or else the file. A line in a method means that method,
// even if it defines a field.
func (q *search) offerAround(f index.FileID, line int) {
	defs := q.defsOf(f)
	around := slices.IndexFunc(defs, func(def lang.Def) bool { return def.Line == line && !def.Kind.IsField() })
	for i := len(defs) - 1; i >= 0 && around < 0; i-- { // members follow what holds them
		if !defs[i].Kind.IsField() && defs[i].StartLine <= line && line <= defs[i].EndLine {
			around = i
		}
	}
	if around >= 0 && defs[around].Kind.IsType() && defs[around].Line != line {
		around = max(around, slices.IndexFunc(defs, func(def lang.Def) bool { return def.Line == line }))
	}
	if around < 0 {
		q.offerFile(f, exactID)
	} else {
		q.offerDef(index.DefRef{File: f, Def: around}, exactID)
	}
}

// filesBeforeColon reads text as "PATH:rest" in every way that names a file,
// since a path may itself hold a colon.
func (q *search) filesBeforeColon(text string) map[index.FileID]string {
	found := map[index.FileID]string{}
	for i := range text {
		if text[i] == ':' {
			if f, ok := q.s.Lookup(text[:i]); ok {
				found[f] = text[i+1:]
			}
		}
	}
	return found
}

// matchName finds the definitions whose own name fits.
func (q *search) matchName(name string) {
	lower := strings.ToLower(name)
	hits := q.hits(lower, q.s.Defining, q.s.NamesContaining)
	offer := func(hitName string, hit index.NameHit) {
		if q.offerHit(hit, name, bestMatch(hit, hitName, name, lower)) && hit.Kind.IsType() {
			q.types[hitName] = true
		}
	}

	// A constructor that is named after its type is offered only if the type is not.
	constructors := map[string][]index.NameHit{}
	for hitName, hit := range hits {
		if hit.Kind == lang.Constructor && q.s.Language(hit.File).NamesConstructorsAfterTypes() {
			constructors[hitName] = append(constructors[hitName], hit)
		} else {
			offer(hitName, hit)
		}
	}
	for hitName, hits := range constructors {
		if !q.types[hitName] {
			for _, hit := range hits {
				offer(hitName, hit)
			}
		}
	}
}

// hits searches one of the index's lists of names, as widely as the options allow.
func (q *search) hits(lower string, named func(string) []index.NameHit, containing func(string) iter.Seq2[string, index.NameHit]) iter.Seq2[string, index.NameHit] {
	if !q.exactOnly {
		return containing(lower)
	}
	return func(yield func(string, index.NameHit) bool) {
		for _, hit := range named(lower) {
			if !yield(lower, hit) {
				return
			}
		}
	}
}

// bestMatch returns how well a hit can fit name, going by their lower-case forms.
func bestMatch(hit index.NameHit, hitName, name, lower string) match {
	if strings.HasSuffix(hitName, lower) && hit.MayEndIn(name) {
		return compareNames(hitName, lower)
	}
	return fuzzy
}

// matchTag finds a component by a name that its path does not spell.
func (q *search) matchTag(name string) {
	if f, ok := graph.Of(q.s).Component(name); ok && !strings.Contains(strings.ToLower(q.s.Path(f)), strings.ToLower(name)) {
		q.offerFile(f, exactName)
	}
}

// offerHit is [search.offer] for a hit that fits name no better than bound. It
// decodes the hit's file only if a match that good would make a shortlist.
func (q *search) offerHit(hit index.NameHit, name string, bound match) bool {
	if q.scope != "" && !strings.HasPrefix(q.s.Path(hit.File), q.scope) || !q.hasArity(hit.DefRef) {
		return false
	}
	if q.exactOnly || q.first.size > 0 || int(bound)+sourceBonus >= q.best.leastScore() {
		c := q.candidate(hit.DefRef, hit.Kind.Prefix(), bound, hit.Test)
		c.field = hit.Kind.IsField()
		if q.exactOnly || q.best.admits(&c) || q.first.admits(&c) {
			def := q.def(hit.DefRef)
			c.match, c.qualified = max(compareNames(def.Name, name), fuzzy), def.Qualified()
			return q.offer(c)
		}
	}
	q.total++
	return true
}

// compareNames says how part fits name, case included.
func compareNames(name, part string) match {
	switch {
	case name == part:
		return exactName
	case strings.HasSuffix(name, part):
		return suffix
	case strings.Contains(name, part):
		return fuzzy
	}
	return noMatch
}

// matchPath finds the files that fit. What a file's name counts for depends on the
// definitions that matched, fields aside, so it runs between those and the fields.
func (q *search) matchPath(reference string) {
	// A bare name such as "oauth" may mean the file oauth.py, but a definition of that
	// name in source is preferred.
	stemIsExact := len(q.best.items) == 0 || q.best.items[0].score() < int(exactName)+sourceBonus
	hasFolder, lower := strings.Contains(reference, "/"), strings.ToLower(reference)

	var found []index.FileID
	if q.exactOnly {
		found = q.s.Named(path.Base(reference))
	} else {
		found = q.s.PathsContaining(reference)
	}
	for _, f := range found {
		file := q.s.Path(f)
		base := path.Base(file)
		switch {
		case endsInSegments(file, reference):
			q.offerFile(f, exactName)
		case !hasFolder && !strings.Contains(strings.ToLower(base), lower):
		case q.isNamedAfterMatchingType(base):
		case stemIsExact && endsInSegments(trimExt(file), reference) && isWrittenSource(q.s.Language(f)):
			q.offerFile(f, exactName)
		case strings.HasSuffix(file, reference):
			q.offerFile(f, suffix)
		default:
			q.offerFile(f, fuzzy)
		}
	}
}

// isWrittenSource is true of code, and of a template or a program that has no grammar here.
func isWrittenSource(l *lang.Language) bool { return !l.IsProse() && !l.IsData() }

func endsInSegments(file, segments string) bool {
	rest, ok := strings.CutSuffix(file, segments)
	return ok && (rest == "" || strings.HasSuffix(rest, "/"))
}

func trimExt(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

var wordSeparators = strings.NewReplacer("_", "", "-", "", ".", "")

// isNamedAfterMatchingType ties payout_service.py, payout-service.ts and
// PayoutService.cs alike to the type PayoutService.
func (q *search) isNamedAfterMatchingType(base string) bool {
	if len(q.types) == 0 {
		return false
	}
	stem := strings.ToLower(trimExt(base))
	return q.types[stem] || q.types[wordSeparators.Replace(stem)]
}

func (q *search) candidate(ref index.DefRef, prefix string, m match, test bool) candidate {
	return candidate{
		ref: ref, match: m, test: test || q.inTestFile(ref.File), standing: standingOf(q.s, ref.File),
		prefix: prefix, path: q.s.Path(ref.File),
	}
}

func (q *search) offerFile(f index.FileID, m match) {
	q.offer(q.candidate(index.DefRef{File: f, Def: wholeFile}, filePrefix, m, false))
}

func (q *search) offerDef(ref index.DefRef, m match) {
	if !q.hasArity(ref) {
		return
	}
	def := q.def(ref)
	c := q.candidate(ref, def.Kind.Prefix(), m, def.Test)
	c.qualified, c.field = def.Qualified(), def.Kind.IsField()
	q.offer(c)
}

// offer counts and shortlists a candidate, unless the options rule it out.
func (q *search) offer(c candidate) bool {
	if c.match == noMatch || q.exactOnly && c.match < exactName || !strings.HasPrefix(c.path, q.scope) {
		return false
	}
	q.total++
	if q.best.admits(&c) {
		q.best.add(c)
	}
	if q.first.admits(&c) {
		q.first.add(c)
	}
	return true
}

func (q *search) nodes(l shortlist) []Node {
	nodes := make([]Node, len(l.items))
	for i, c := range l.items {
		nodes[i] = q.node(c.ref)
		nodes[i].Match, nodes[i].Score = c.match.String(), c.score()
	}
	return nodes
}
