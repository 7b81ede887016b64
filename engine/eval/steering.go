package eval

import (
	"sextant/engine/internal/chat"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/rerank"
	"sextant/engine/internal/steer"
)

// An Entry is a pattern or a precedent among the wishes of a [Request].
type Entry = steer.Entry

// Shortlist is how many files a language model chooses among.
const Shortlist = rerank.Shortlist

// These are the steps of a steered ranking, and of a second opinion on it.
var (
	Resolve          = rank.Resolve
	Steered          = rank.Steered
	NewGate          = gate.New
	NewRerankRequest = rerank.NewRequest
	AskModel         = chat.Ask
)
