package overview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/query"
	"sextant/index/lang"
)

// A part is a piece of the code, before it is described.
type part struct {
	path string
	code []*codeFile
}

// tokensPerPart is about what a part's lines take, with its share of the rest of the map. It
// and maxParts were chosen by eye.
const tokensPerPart, maxParts = 105, 150

// divideCode returns the parts, the heaviest first. Each file is in just one.
func (v *survey) divideCode(code []*codeFile) (parts []*part) {
	if len(code) == 0 {
		return nil
	}
	tree := treeOf(v.top, code)
	// Someone who zooms in on a folder wants its files told apart. So does someone whose
	// project has no folders.
	filesIn := tree.shortest()
	if v.top == "" && slices.ContainsFunc(tree.children, (*branch).isFolder) || len(code) == 1 {
		filesIn = nil
	}
	mayStandAlone := func(b *branch) bool { return b.isFolder() || b.parent == filesIn }
	const fewest = 3
	for _, leaves := range divide(tree, min(max(v.budget/tokensPerPart, fewest), maxParts), mayStandAlone) {
		p := &part{}
		for _, i := range leaves {
			p.code = append(p.code, code[i])
		}
		holder := treeOf(v.top, p.code).shortest()
		if !mayStandAlone(tree.find(holder.path)) {
			holder = holder.parent
		}
		p.path = holder.path
		parts = append(parts, p)
	}
	for _, p := range parts {
		p.path = v.projectAround(p, parts)
	}
	return parts
}

func treeOf(top string, code []*codeFile) *branch {
	return growTree(top, len(code), func(i int) (string, float64) { return code[i].path, code[i].weight })
}

// shortest returns the deepest branch that holds all that b does.
func (b *branch) shortest() *branch {
	for len(b.children) == 1 && len(b.leaves) == 0 {
		b = b.children[0]
	}
	return b
}

// find returns the branch with a path, which the tree must have.
func (b *branch) find(path string) *branch {
	for name := range strings.FieldsFuncSeq(path[len(b.path):], func(r rune) bool { return r == '/' }) {
		b = b.byName[name]
	}
	return b
}

// projectAround returns the folder with a README that holds a part and no other code, or else the
// part's own. People know a package as "packages/client", and not as "packages/client/src".
func (v *survey) projectAround(p *part, parts []*part) string {
	for dir := p.path; len(dir) > len(v.top); dir = lang.Dir(dir) {
		shared := slices.ContainsFunc(parts, func(other *part) bool {
			return other != p && slices.ContainsFunc(other.code, func(f *codeFile) bool { return query.InScope(dir, f.path) })
		})
		if shared {
			break
		}
		if len(v.readmesIn(dir)) > 0 {
			return dir
		}
	}
	return p.path
}

func (v *survey) describePart(p *part, parts []*part, usage *usage, m *answer.Map) answer.Part {
	described := answer.Part{Area: v.area(p.path, p.code), Contents: []answer.Word{}}
	described.Rest = slices.ContainsFunc(parts, func(other *part) bool { return other != p && query.InScope(p.path, other.path) })
	commits := map[int]bool{}
	for _, f := range p.code {
		for _, commit := range f.commits {
			commits[commit] = true
		}
	}
	described.Commits = len(commits)
	if p.path != v.top {
		described.Purpose = v.purposeOf(p.path)
	}
	if !described.IsFile {
		var contents []*branch
		contents, described.MoreContents = v.landmarks(treeOf(p.path, p.code))
		for _, b := range contents {
			described.Contents = append(described.Contents, answer.Word(strings.TrimPrefix(spell(b), p.path+"/")))
		}
	}
	var more int
	described.Definitions, more = v.mostUsed(p, usage)
	m.Omitted.Definitions += more
	described.Uses = v.usesOf(p, parts, usage)
	return described
}

// dropRepeatedPurposes removes a slogan that several parts share, since it tells none from another.
func dropRepeatedPurposes(parts []answer.Part) {
	times := map[string]int{}
	for _, p := range parts {
		if p.Purpose != nil {
			times[p.Purpose.Text]++
		}
	}
	for i, p := range parts {
		if p.Purpose != nil && times[p.Purpose.Text] > 1 {
			parts[i].Purpose = nil
		}
	}
}

// spell returns the path of a branch, with a slash at the end of a folder's.
func spell(b *branch) string {
	if b.isFolder() {
		return b.path + "/"
	}
	return b.path
}

// landmarks lists the branches that best say what a tree holds, the most telling first. A folder
// comes before any of its own children. It also counts those that it has no room for, and that lie
// in no folder of the list.
func (v *survey) landmarks(root *branch) (list []*branch, more int) {
	// A folder that is most of its parent says little, so its children stand in for it. A name
	// is worth less for a file than for a folder, and less again inside a folder that is named.
	// A long one takes the room of several. The numbers were chosen by eye.
	const dominant, ofFile, inside, usualName = 0.66, 0.55, 0.35, 28
	type landmark struct {
		*branch
		worth  float64
		nested bool
	}
	var all []landmark
	var visit func(b *branch, factor float64, nested bool)
	visit = func(b *branch, factor float64, nested bool) {
		for _, child := range b.children {
			worth, inner := math.Sqrt(child.weight)*factor*usualName/float64(max(len(child.name), usualName)), child.shortest()
			switch isDominant := child.weight > dominant*b.weight; {
			case !child.isFolder():
				all = append(all, landmark{child, worth * ofFile, nested})
			case isDominant && slices.ContainsFunc(inner.children, (*branch).isFolder):
				visit(inner, factor, nested)
			case isDominant && inner.isFolder():
				all = append(all, landmark{inner, worth, nested})
				visit(inner, factor, true)
			default:
				if all = append(all, landmark{child, worth, nested}); !nested && len(child.children) > 1 {
					visit(child, factor*inside, true)
				}
			}
		}
	}
	visit(root, 1, false)
	slices.SortStableFunc(all, func(a, b landmark) int { return cmp.Compare(b.worth, a.worth) })

	const tokensPerLandmark, most = 15, 300 // with its share of the rest, no budget has room for more
	for i, l := range all {
		if i <= min(v.budget/tokensPerLandmark, most) {
			list = append(list, l.branch)
		} else if !l.nested {
			more++
		}
	}
	return list, more
}
