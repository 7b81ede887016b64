package session

import (
	"context"

	"sextant/engine/internal/gate"
)

// respond is the one way by which an answer leaves a session. Each exported method
// that answers a question does nothing but call it, and a test in cmd/internal/layout
// checks that. So whatever must hold for every answer belongs here, as the
// masking of secrets does.
func respond[Request, Answer any](ctx context.Context, _ *Session, compute func(context.Context, Request) (Answer, error), req Request) (Answer, error) {
	ctx, g := gate.New(ctx)
	g.NoteRequest(req)
	result, err := compute(ctx, req)
	if err != nil {
		var none Answer // half of an answer must not be taken for all of it
		return none, gatedError(g, err)
	}
	g.Pass(&result)
	return result, nil
}
