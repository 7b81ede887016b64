package overview

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/pack"
)

// The default map fits a screen. Its size was chosen by eye.
const (
	DefaultBudget = 1500
	screenWidth   = 120
	screenLines   = 55
)

// Fit cuts what [Build] gave to the most detail whose rendering keeps within the map's budget.
// With oneScreen it also keeps within the lines of a screen. It fails if nothing fits.
func Fit(whole *answer.Map, render func(*answer.Map) string, oneScreen bool) (*answer.Map, error) {
	count := tokenCounter()
	at := func(level int) *answer.Map {
		m := cut(whole, level)
		m.Text = render(m)
		return m
	}
	tooLong := func(level int) bool {
		text := at(level).Text
		const longestUsualToken = 16 // bytes; far longer texts are not worth counting
		return oneScreen && strings.Count(text, "\n") > screenLines || len(text)/longestUsualToken > whole.Budget || count(text) > whole.Budget
	}
	// More detail is nearly always longer. Where it is not, the search still ends at a level that fits.
	level := sort.Search(len(essentials(whole))+mostDetail+1, tooLong) - 1
	m := at(max(level, 0))
	if m.Used = count(m.Text); level < 0 {
		return nil, fmt.Errorf("budget must be at least %d for this map, not %d", m.Used, whole.Budget)
	}
	return m, nil
}

// tokenCounter returns [pack.CountTokens] with a memory, since the renderings of one map share most
// of their lines. No token goes on past the end of a line, unless the next one is blank.
func tokenCounter() func(text string) int {
	known := map[string]int{}
	return func(text string) (tokens int) {
		for text != "" {
			line, _, _ := strings.Cut(text, "\n")
			end := len(text) - len(strings.TrimLeft(text[len(line):], "\n"))
			if known[text[:end]] == 0 {
				known[text[:end]] = pack.CountTokens(text[:end])
			}
			tokens, text = tokens+known[text[:end]], text[end:]
		}
		return tokens
	}
}

// A room says how many items of each list are shown.
type room struct{ parts, entryPoints, aside, routes, outline int }

// essentials lists the lines that a map has before any detail, the most needed first. Each
// element is the room for that line and all before it.
func essentials(m *answer.Map) (rooms []room) {
	var r room
	grow := func(shown *int, upTo int) {
		for *shown < upTo {
			*shown++
			rooms = append(rooms, r)
		}
	}
	const few = 3
	grow(&r.parts, min(len(m.Parts), few))
	grow(&r.entryPoints, min(len(m.EntryPoints), 1))
	grow(&r.parts, len(m.Parts))
	grow(&r.entryPoints, min(len(m.EntryPoints), few))
	grow(&r.aside, len(m.Aside))
	grow(&r.routes, len(m.Routes))
	grow(&r.outline, len(m.Outline))
	return rooms
}

// Past the essentials, a level is a detail: the number of characters that a part's contents may take.
// Names of folders and files tell a reader most, so the other lists grow more slowly. These say how much more detail each further item needs. They were chosen by eye.
const (
	fullLine      = screenWidth - 10
	asideWidth    = screenWidth - 35
	mostDetail    = 8000
	forPurposes   = 25
	perDefinition = 60
	perUse        = 45
	perEntryPoint = 15
	perUser       = 30
)

// cut returns a copy of a map with what one level of detail shows. Level 0 has only the totals.
func cut(whole *answer.Map, level int) *answer.Map {
	rooms := append([]room{{}}, essentials(whole)...)
	r, detail := rooms[min(level, len(rooms)-1)], max(level-len(rooms)+1, 0)
	m := *whole
	if detail == 0 && m.Purpose != nil {
		m.Purpose, m.Omitted.Purposes = nil, 1
	}

	m.Parts = slices.Clone(first(whole.Parts, r.parts))
	for i := range m.Parts {
		cutPart(&m.Parts[i], whole, detail, &m.Omitted)
	}
	slices.SortFunc(m.Parts, func(a, b answer.Part) int { return comparePaths(a.Path, b.Path) })

	m.EntryPoints = first(whole.EntryPoints, r.entryPoints+max(detail-fullLine, 0)/perEntryPoint)
	m.Aside = slices.Clone(first(whole.Aside, r.aside))
	for i, a := range m.Aside {
		paths, more := within(a.Paths, max(min(detail*2/3, asideWidth), len(a.Paths[0])))
		m.Aside[i].Paths, m.Aside[i].MorePaths = paths, a.MorePaths+more
	}
	m.Routes = slices.Clone(first(whole.Routes, r.routes))
	for i, group := range m.Routes {
		m.Routes[i].Next, _ = within(group.Next, min(detail*2/5, max(detail-len(group.Prefix)-len(group.Path)-20, 0)))
	}
	m.Outline = cutOutline(whole.Outline, r.outline, 1+detail/perUser)

	m.Omitted.Parts, m.Omitted.Aside = len(whole.Parts)-len(m.Parts), len(whole.Aside)-len(m.Aside)
	m.Omitted.EntryPoints, m.Omitted.Outline = len(whole.EntryPoints)-len(m.EntryPoints), len(whole.Outline)-len(m.Outline)
	for _, group := range whole.Routes[len(m.Routes):] {
		m.Omitted.Routes += group.Count
	}
	return &m
}

func cutPart(p *answer.Part, whole *answer.Map, detail int, omitted *answer.Omitted) {
	if detail < forPurposes && p.Purpose != nil {
		p.Purpose = nil
		omitted.Purposes++
	}
	// The parts that stand for many folders, or for more than their share of the files, are the
	// first to get a second line.
	width, extra := detail, max(detail-fullLine, 0)
	if isMany := p.Files*len(whole.Parts) >= whole.Files; isMany && p.Rest {
		width = min(2*detail, 2*fullLine) + 2*max(extra-fullLine, 0)
	} else if isMany || p.Rest {
		width += min(2*extra, fullLine)
	} else {
		width -= min(extra, fullLine/2)
	}
	shown, more := within(p.Contents, width)
	p.Contents, p.MoreContents = shown, p.MoreContents+more

	// The other lists fill the first line, and go beyond it only where there is room to spare.
	definitions, uses := p.Definitions, p.Uses
	p.Definitions, p.Uses = first(definitions, min(detail, 1+detail/perDefinition)), first(uses, 1+detail/perUse)
	for detail < 3*fullLine && len(headline(p, whole)) > screenWidth-2 {
		if len(p.Uses) > max(len(p.Definitions), 1) {
			p.Uses = p.Uses[:len(p.Uses)-1]
		} else if len(p.Definitions) > 1 {
			p.Definitions = p.Definitions[:len(p.Definitions)-1]
		} else {
			break
		}
	}
	omitted.Definitions += len(definitions) - len(p.Definitions)
	omitted.Uses += len(uses) - len(p.Uses)
}

// within returns as many of the first paths as can be written in a number of characters. It also
// counts those of the others that lie in no folder of the list.
func within[Path ~string](paths []Path, width int) (shown []Path, more int) {
	const shortest = 2 // a letter and a space
	n := sort.Search(min(len(paths), width/shortest), func(i int) bool { return len(braced(paths[:i+1])) > width })
	listed := map[string]bool{}
	for _, path := range paths {
		listed[string(path)] = true
	}
	for _, path := range paths[n:] {
		nested := false
		for i := range len(path) - 1 {
			nested = nested || path[i] == '/' && listed[string(path[:i+1])]
		}
		if !nested {
			more++
		}
	}
	return paths[:n], more
}

// cutOutline keeps n items. Those at the top level come first, then the most used.
func cutOutline(outline []answer.OutlineItem, n, users int) []answer.OutlineItem {
	order := make([]int, len(outline))
	for i := range order {
		order[i] = i
	}
	// An item has at least the users of those inside it, so none is kept without what holds it.
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := &outline[i], &outline[j]
		return cmp.Or(min(a.Depth, 1)-min(b.Depth, 1), b.Users-a.Users, len(b.Routes)-len(a.Routes), a.Depth-b.Depth)
	})
	kept := []answer.OutlineItem{}
	for _, i := range slices.Sorted(slices.Values(order[:n])) {
		item := outline[i]
		item.UsedBy = first(item.UsedBy, users)
		kept = append(kept, item)
	}
	return kept
}

// comparePaths keeps the paths below a folder together, and the root first.
func comparePaths(a, b string) int {
	segments := func(path string) []string {
		if path == "." {
			return nil
		}
		return strings.Split(path, "/")
	}
	return slices.Compare(segments(a), segments(b))
}
