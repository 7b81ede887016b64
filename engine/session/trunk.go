package session

import (
	"context"

	"sextant/engine/internal/change"
)

// Trunk returns a branch to offer as [ImpactRequest.Base]: the remote's default, or else one
// with a usual name such as "main". It is "" if the first folder has none.
func (s *Session) Trunk(ctx context.Context) (string, error) {
	if root := s.Root(); root.Git {
		return change.Trunk(ctx, root.Dir), ctx.Err()
	}
	return "", nil
}
