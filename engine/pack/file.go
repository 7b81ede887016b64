package pack

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sextant/index/lang"
)

// A source is a file of a pack, cut into pieces.
type source struct {
	candidate
	tier           tier
	path, language string
	weight         float64 // how likely it is to matter: 1 for the best file

	lines   []string
	chunks  []*piece // in order, covering every line
	outline *piece   // nil for a file with no definitions
}

// A piece goes into a pack whole or not at all.
type piece struct {
	source     *source
	chunk      int // its index among the chunks, or -1 for the outline
	start, end int // lines, counted from 0
	text       string
	match      float64 // how well it matches the goal; 0 for not at all
	value      float64 // what it is worth to the reader
	tokens     int     // 0 until counted
	taken      bool
}

// bytesPerToken is typical of code. It orders pieces without counting them.
const bytesPerToken = 4

// cut divides a file into its definitions and the passages between them.
func (src *source) cut(text string, defs []lang.Def, q *query, budget int) {
	if strings.TrimSpace(text) == "" {
		return
	}
	src.lines = strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	if small := min(250, budget/8); len(text) <= small*bytesPerToken {
		src.addChunk(0, len(src.lines), 1)
		src.appraise()
		return
	}

	scores := src.scores(defs)
	c := cutter{source: src, query: q, passageSize: min(200, budget/8+1) * bytesPerToken}
	c.cut(defs, scores)
	if len(defs) > 0 {
		entries := min(minOutline+int(extraOutline*src.weight*math.Sqrt(float64(budget)/8000)), budget/100+1)
		src.addOutline(defs, scores, entries)
	}
	src.appraise()
}

// scores returns the ranking's score for each definition.
func (src *source) scores(defs []lang.Def) []float64 {
	byID := make(map[string]float64, len(src.Symbols))
	for i, symbol := range src.Symbols {
		// Scores are rounded, often to 0, but their order is exact.
		byID[symbol.ID] = symbol.Score + 0.0005/float64(i+1)
	}
	scores := make([]float64, len(defs))
	for i, id := range lang.IDs(src.path, defs) {
		scores[i] = byID[id]
	}
	return scores
}

func (src *source) addChunk(start, end int, match float64) *piece {
	p := &piece{source: src, chunk: len(src.chunks), start: start, end: end, match: match}
	p.text = strings.Join(src.lines[start:end], "\n")
	src.chunks = append(src.chunks, p)
	return p
}

// addOutline lists the first lines of the definitions that match best, under
// the types that hold them.
func (src *source) addOutline(defs []lang.Def, scores []float64, entries int) {
	order := make([]int, len(defs))
	for i := range order {
		order[i] = i
	}
	minor := func(i int) int { // among equals, types and functions say more than variables
		if defs[i].Kind == lang.Variable || defs[i].Kind == lang.Constant {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(scores[j], scores[i]), minor(i)-minor(j)) })

	var listed []int // line numbers
	for _, i := range order {
		if len(listed) >= entries {
			break
		}
		for ; i >= 0; i = defs[i].Parent {
			if line := defs[i].Line; line <= len(src.lines) && !slices.Contains(listed, line) {
				listed = append(listed, line)
			}
		}
	}
	if len(listed) == 0 {
		return
	}
	slices.Sort(listed)
	rows := make([]string, len(listed))
	for i, line := range listed {
		const longest = 120
		row := []rune(strings.TrimRight(src.lines[line-1], " \t{"))
		if len(row) > longest {
			row = append(row[:longest], '…')
		}
		rows[i] = fmt.Sprintf("%d: %s", line, string(row))
	}
	src.outline = &piece{source: src, chunk: -1, start: listed[0] - 1, end: listed[0], text: strings.Join(rows, "\n"), match: 1}
}

// appraise shares the file's weight among its chunks. Its first piece is worth
// more than any other: a reader learns most from knowing that the file matters.
func (src *source) appraise() {
	best := src.bestChunk()
	var total float64
	for _, p := range src.chunks {
		p.value = math.Pow((p.match+noMatch*best.match+1e-6)/(best.match+1e-6), matchPower) * math.Pow(float64(len(p.text)+1), sizePower)
		total += p.value
	}
	for _, p := range src.chunks {
		p.value *= src.weight / total
	}
	cmp.Or(src.outline, best).value += math.Pow(src.weight, 0.1)
}

func (src *source) bestChunk() *piece {
	return slices.MaxFunc(src.chunks, func(x, y *piece) int { return cmp.Compare(x.match, y.match) })
}

// items returns what is taken of the file, with adjacent chunks joined.
func (src *source) items() []Item {
	var items []Item
	item := func(start, end int, text string) Item {
		return Item{Path: src.path, Line: start + 1, EndLine: end, Reason: src.reason.String(), Text: text}
	}
	whole := !slices.ContainsFunc(src.chunks, func(p *piece) bool { return !p.taken })
	if p := src.outline; p != nil && p.taken && !whole {
		items = append(items, item(p.start, p.end, p.text))
		items[0].Outline = true
	}
	for i := 0; i < len(src.chunks); i++ {
		if !src.chunks[i].taken {
			continue
		}
		start := src.chunks[i].start
		for src.isTaken(i + 1) {
			i++
		}
		end := src.chunks[i].end
		for end > start && isBlank(src.lines[end-1]) {
			end--
		}
		if end > start {
			items = append(items, item(start, end, strings.Join(src.lines[start:end], "\n")))
		}
	}
	return items
}

func (src *source) isTaken(chunk int) bool {
	return 0 <= chunk && chunk < len(src.chunks) && src.chunks[chunk].taken
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }
