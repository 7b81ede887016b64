package mcp

import (
	"strings"

	"sextant/engine/session"
)

// Clients cut a result at about 10,000 tokens or 40,000 characters, often in silence. These leave
// room for an answer's closing lines.
const (
	resultTokens = 9000
	resultBytes  = 36_000
)

// inParts cuts Markdown into parts that a client keeps whole. A part ends between two blocks
// if it can. A block of code that is too long for one is closed, and opened again in the next.
func inParts(markdown string) (parts []string) {
	if len(markdown) <= resultBytes && session.CountTokens(markdown) <= resultTokens {
		return []string{markdown}
	}
	var part, block piece
	endPart := func() {
		if part.Len() > 0 {
			parts = append(parts, part.String())
		}
		part = piece{}
	}
	endBlock := func() {
		if !part.hasRoomFor(&block) {
			endPart()
		}
		part.add(block.String(), block.tokens)
		block = piece{}
	}

	opening := "" // the first line of the code that is being read
	for line := range strings.Lines(markdown) {
		fence := opening[:len(opening)-len(strings.TrimLeft(opening, "`"))]
		// A character is at most four bytes, and so four tokens.
		if short := clip(line, resultTokens/5); short != line {
			line = short + "\n"
		}
		var next piece
		if next.add(line, session.CountTokens(line)); opening != "" && !block.hasRoomFor(&next) {
			block.add(fence+"\n", 1)
			endBlock()
			block.add(opening, 1)
		}
		block.add(line, next.tokens)
		if opening == "" && strings.HasPrefix(line, "```") {
			opening = line
		} else if opening != "" && line == fence+"\n" {
			opening = ""
			endBlock()
		}
	}
	endBlock()
	endPart()
	return parts
}

// A piece is some lines, with the sum of their tokens.
type piece struct {
	strings.Builder
	tokens int
}

func (p *piece) add(text string, tokens int) {
	p.WriteString(text)
	p.tokens += tokens
}

func (p *piece) hasRoomFor(next *piece) bool {
	return p.tokens+next.tokens <= resultTokens && p.Len()+next.Len() <= resultBytes
}
