package pack

import (
	"cmp"
	"slices"
)

// frameTokens is about what the label and the fences around an item cost.
const frameTokens = 13

// A filler takes pieces while there is room for them.
type filler struct {
	room    int
	spent   [numTiers]int
	started map[*source]bool
	taken   []*piece // in the order in which they were taken
}

// fill takes the pieces that give most for their tokens: first those that
// match the goal, within each tier's share, and then any, from what is left.
func (b *builder) fill(room int) []*piece {
	if len(b.sources) == 0 {
		return nil
	}
	var pieces []*piece
	for _, src := range b.sources {
		if src.outline != nil {
			pieces = append(pieces, src.outline)
		}
		pieces = append(pieces, src.chunks...)
	}
	density := func(p *piece) float64 { return p.value / float64(len(p.text)/bytesPerToken+frameTokens) }
	slices.SortStableFunc(pieces, func(x, y *piece) int { return cmp.Compare(density(y), density(x)) })

	f := filler{room: room, started: make(map[*source]bool)}
	// In a small pack no share would hold the one piece that matters most.
	best := slices.MaxFunc(b.sources, func(x, y *source) int { return cmp.Compare(x.weight, y.weight) })
	f.offer(best.bestChunk(), max(room/2, min(room, 400)))

	for t, share := range b.shares {
		for _, p := range pieces {
			if p.source.tier == tier(t) && (p.match > 0 || !f.started[p.source]) {
				f.offer(p, int(share*float64(room))-f.spent[t])
			}
		}
	}
	for _, p := range pieces {
		f.offer(p, room)
	}
	return f.taken
}

// offer takes a piece if it costs no more than limit, and fits.
func (f *filler) offer(p *piece, limit int) {
	limit = min(limit, f.room)
	if p.taken || len(p.text) > limit*3*bytesPerToken { // not worth counting
		return
	}
	if p.tokens == 0 {
		p.tokens = countTokens(visible(p.text, "\n\t") + "\n")
	}
	src, cost := p.source, p.tokens+frameTokens
	if p.chunk >= 0 {
		for _, adjacent := range []int{p.chunk - 1, p.chunk + 1} {
			if src.isTaken(adjacent) {
				cost -= frameTokens
			}
		}
	}
	if !f.started[src] && cost <= limit {
		cost += countTokens(fileMarkdown(src.path, src.reason))
		if f.spent[src.tier] == 0 {
			cost += countTokens(tierMarkdown(src.tier))
		}
	}
	if cost > limit {
		return
	}
	p.taken, f.started[src] = true, true
	f.room, f.spent[src.tier], f.taken = f.room-cost, f.spent[src.tier]+cost, append(f.taken, p)
}
