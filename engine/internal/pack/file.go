package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/index/lang"
)

// A packFile is a file of a pack, cut into pieces.
type packFile struct {
	candidate
	tier           tier
	path, language string
	weight         float64 // how likely it is to matter: 1 for the best file

	lines   []string
	chunks  []*piece // in order, covering every line
	outline *piece   // nil for a file with no definitions
}

// A piece goes into a pack whole or not at all. It is a file's outline, or a chunk:
// a run of its lines.
type piece struct {
	file       *packFile
	chunk      int // its index among the chunks, or notAChunk for the outline
	start, end int // lines, counted from 0
	text       string
	match      float64 // how well it matches the goal; 0 for not at all
	value      float64 // what it is worth to the reader
	tokens     int     // 0 until counted
	taken      bool
}

const notAChunk = -1

// bytesPerToken is typical of code. It gives an estimate by which pieces can be sorted,
// since counting their tokens is slow.
const bytesPerToken = 4

// cut divides a file into its definitions and the passages between them.
func (file *packFile) cut(text string, defs []lang.Def, q *query, budget int) {
	if strings.TrimSpace(text) == "" {
		return
	}
	file.lines = strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	if small := min(smallFileTokens, budget/8); len(text) <= small*bytesPerToken {
		file.addChunk(0, len(file.lines), 1)
		file.setValues()
		return
	}

	scores := file.scores(defs)
	c := cutter{packFile: file, query: q, passageSize: min(passageTokens, budget/8+1) * bytesPerToken}
	c.cut(defs, scores)
	if len(defs) > 0 {
		entries := min(minOutline+int(extraOutline*file.weight*math.Sqrt(float64(budget)/outlineBudget)), budget/100+1)
		file.addOutline(defs, scores, entries)
	}
	file.setValues()
}

// withoutBlanks removes the spaces with which the index has overwritten a notebook's
// outputs. It recognises them as a run that is longer than any indentation, or that ends
// its line.
func withoutBlanks(text []byte) []byte {
	const longestIndent = 80
	var kept []byte
	for len(text) > 0 {
		rest := bytes.TrimLeft(text, " ")
		if run := len(text) - len(rest); run <= longestIndent && !bytes.HasPrefix(rest, []byte("\n")) {
			kept = append(kept, text[:run]...)
		}
		word, _, _ := bytes.Cut(rest, []byte(" "))
		kept, text = append(kept, word...), rest[len(word):]
	}
	return kept
}

// scores returns the ranking's score for each definition.
func (file *packFile) scores(defs []lang.Def) []float64 {
	byID := make(map[string]float64, len(file.Symbols))
	for i, symbol := range file.Symbols {
		// Scores are rounded, often to 0. Adding less than the rounding keeps their order.
		byID[symbol.ID] = symbol.Score + 0.0005/float64(i+1)
	}
	scores := make([]float64, len(defs))
	for i, id := range lang.IDs(file.path, defs) {
		scores[i] = byID[id]
	}
	return scores
}

func (file *packFile) addChunk(start, end int, match float64) *piece {
	p := &piece{file: file, chunk: len(file.chunks), start: start, end: end, match: match}
	p.text = strings.Join(file.lines[start:end], "\n")
	file.chunks = append(file.chunks, p)
	return p
}

// addOutline lists the first lines of the definitions that match best, under
// the types that hold them.
func (file *packFile) addOutline(defs []lang.Def, scores []float64, entries int) {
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
			if line := defs[i].Line; line <= len(file.lines) && !slices.Contains(listed, line) {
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
		row := []rune(strings.TrimRight(file.lines[line-1], " \t{"))
		if len(row) > longest {
			row = append(row[:longest], '…')
		}
		rows[i] = fmt.Sprintf("%d: %s", line, string(row))
	}
	file.outline = &piece{file: file, chunk: notAChunk, start: listed[0] - 1, end: listed[0], text: strings.Join(rows, "\n"), match: 1}
}

// setValues divides the file's weight among its chunks. The first piece to be taken gets
// a bonus, because it also tells the reader that the file matters.
func (file *packFile) setValues() {
	best := file.bestChunk()
	var total float64
	for _, p := range file.chunks {
		p.value = math.Pow((p.match+noMatch*best.match+1e-6)/(best.match+1e-6), matchPower) * math.Pow(float64(len(p.text)+1), sizePower)
		total += p.value
	}
	for _, p := range file.chunks {
		p.value *= file.weight / total
	}
	cmp.Or(file.outline, best).value += math.Pow(file.weight, firstPiecePower)
}

func (file *packFile) bestChunk() *piece {
	return slices.MaxFunc(file.chunks, func(x, y *piece) int { return cmp.Compare(x.match, y.match) })
}

// items returns what is taken of the file, with adjacent chunks joined.
func (file *packFile) items() []answer.Excerpt {
	var items []answer.Excerpt
	item := func(start, end int, text string) answer.Excerpt {
		return answer.Excerpt{Path: file.path, Line: start + 1, EndLine: end, Reason: file.reason.String(), Text: text}
	}
	whole := !slices.ContainsFunc(file.chunks, func(p *piece) bool { return !p.taken })
	if p := file.outline; p != nil && p.taken && !whole {
		items = append(items, item(p.start, p.end, p.text))
		items[0].Outline = true
	}
	for i := 0; i < len(file.chunks); i++ {
		if !file.chunks[i].taken {
			continue
		}
		start := file.chunks[i].start
		for file.isTaken(i + 1) {
			i++
		}
		end := file.chunks[i].end
		for end > start && isBlank(file.lines[end-1]) {
			end--
		}
		if end > start {
			items = append(items, item(start, end, strings.Join(file.lines[start:end], "\n")))
		}
	}
	return items
}

func (file *packFile) isTaken(chunk int) bool {
	return 0 <= chunk && chunk < len(file.chunks) && file.chunks[chunk].taken
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }
