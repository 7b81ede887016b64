package pack

import (
	"cmp"
	"context"
	"slices"
)

// frameTokens is about what the label and the fences around an item cost.
const frameTokens = 13

// A filler takes pieces while there is room for them.
type filler struct {
	room    int // in tokens
	spent   [numTiers]int
	started map[*packFile]bool // the files whose headings are paid for
	taken   []*piece           // in the order in which they were taken
}

// fill takes the pieces that give most for their tokens: first those that
// match the goal, within each tier's share, and then any, from what is left.
func (b *builder) fill(ctx context.Context, room int) ([]*piece, error) {
	if len(b.files) == 0 {
		return nil, nil
	}
	room = min(room, 1<<26) // more than any pack holds, and small enough to multiply
	var pieces []*piece
	for _, file := range b.files {
		if file.outline != nil {
			pieces = append(pieces, file.outline)
		}
		pieces = append(pieces, file.chunks...)
	}
	density := func(p *piece) float64 { return p.value / float64(len(p.text)/bytesPerToken+frameTokens) }
	slices.SortStableFunc(pieces, func(x, y *piece) int { return cmp.Compare(density(y), density(x)) })

	f := filler{room: room, started: make(map[*packFile]bool)}
	// The best piece is offered first, whatever its tier's share, since in a small pack it
	// would not fit in any share.
	best := slices.MaxFunc(b.files, func(x, y *packFile) int { return cmp.Compare(x.weight, y.weight) })
	f.offer(best.bestChunk(), max(room/2, min(room, bestPieceTokens)))

	for t, share := range b.shares {
		for _, p := range pieces {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if p.file.tier == tier(t) && (p.match > 0 || !f.started[p.file]) {
				f.offer(p, int(share*float64(room))-f.spent[t])
			}
		}
	}
	for _, p := range pieces {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.offer(p, room)
	}
	return f.taken, nil
}

// offer takes a piece if it costs no more than limit, and fits.
func (f *filler) offer(p *piece, limit int) {
	limit = min(limit, f.room)
	if p.taken || len(p.text) > limit*3*bytesPerToken { // it cannot fit, so its tokens need no counting
		return
	}
	if p.tokens == 0 {
		p.tokens = CountTokens(visible(p.text, "\n\t") + "\n")
	}
	file, cost := p.file, p.tokens+frameTokens
	if p.chunk != notAChunk { // adjacent chunks are joined, and share one frame
		for _, adjacent := range []int{p.chunk - 1, p.chunk + 1} {
			if file.isTaken(adjacent) {
				cost -= frameTokens
			}
		}
	}
	if !f.started[file] && cost <= limit {
		cost += CountTokens(fileMarkdown(file.path, file.reason))
		if f.spent[file.tier] == 0 {
			cost += CountTokens(tierMarkdown(file.tier))
		}
	}
	if cost > limit {
		return
	}
	p.taken, f.started[file] = true, true
	f.room, f.spent[file.tier], f.taken = f.room-cost, f.spent[file.tier]+cost, append(f.taken, p)
}
