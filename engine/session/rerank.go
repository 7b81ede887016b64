package session

import (
	"context"
	"errors"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/chat"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/rerank"
)

// An OwnModel is a language model that the caller asks itself, as an editor can. The caller
// first resolves a goal with no reply, and gives the messages of [answer.Rerank] to its model.
// It then makes the same request again, with the reply.
type OwnModel struct {
	Name string
	// Reply is the model's text as it came.
	Reply *string
}

// A consultant gives the second opinions for one question. A nil consultant gives none.
type consultant struct {
	server config.LLM
	own    *OwnModel
	// failure is the server's first. The other steps of a plan do not wait for it again.
	failure error
}

// newConsultant returns nil unless a second opinion is asked for. Nothing else leads to the
// user's server.
func newConsultant(askServer bool, own *OwnModel) (*consultant, error) {
	switch {
	case askServer && own != nil:
		return nil, badInput("rerank", errors.New("rerank cannot be combined with a model of the caller's own"))
	case askServer:
		server, err := config.LoadLLM()
		return &consultant{server: server}, badInput("rerank", err)
	case own != nil:
		return &consultant{own: own}, nil
	}
	return nil, nil
}

// shortlist returns how many files a ranking must hold, whatever its limit.
func (c *consultant) shortlist() int {
	if c == nil {
		return 0
	}
	return rerank.Shortlist
}

// review puts the model's choices first, and cuts the ranking to its limit. It fails only if ctx
// ends. Any other failure leaves the local order, with a warning.
func (c *consultant) review(ctx context.Context, ranking *answer.Ranking, parent string, limit int) error {
	if c == nil {
		return nil
	}
	defer rerank.Cut(ranking, limit)
	request := rerank.NewRequest(gate.Of(ctx), ranking, parent)
	if request == nil {
		return nil
	}
	for i, m := range request.Messages {
		request.Messages[i].Content = chat.WithoutKey(c.server, m.Content)
	}
	ranking.Rerank = &answer.Rerank{Model: c.server.Model, Server: c.server.Host(), Messages: request.Messages}

	var reply string
	if c.own != nil {
		if ranking.Rerank.Model = c.own.Name; c.own.Reply == nil {
			return nil
		}
		reply = *c.own.Reply
	} else if c.failure == nil {
		reply, c.failure = chat.Ask(ctx, c.server, request.Messages, request.Schema())
	}
	err := c.failure
	if err == nil {
		err = request.Apply(ranking, reply)
	}
	if ranking.Rerank.Applied = err == nil; err != nil {
		ranking.Rerank.Warning = "no second opinion, so the order is the local one: " + err.Error()
		ranking.Warnings = append(ranking.Warnings, ranking.Rerank.Warning)
	}
	return ctx.Err()
}
