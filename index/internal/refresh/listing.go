package refresh

import (
	"context"

	"sextant/index/files"
)

// list returns the workspace's files, from the last survey if that still holds.
func (r *run) list(ctx context.Context) (files.Listing, error) {
	// A first index makes no survey, since a walk of every folder would delay it.
	if r.mode == Rebuild || !r.old.Listed && !r.Cache.HasClaims() {
		return r.Source.List(ctx)
	}
	earlier := r.old.Survey
	if earlier == nil {
		earlier = r.Cache.Survey()
	}
	listing, survey, err := r.Source.Relist(ctx, earlier)
	r.next.Survey = earlier // even if it no longer holds, it spares the next survey most of its work
	if survey != earlier && survey != nil && survey.IsProved() {
		r.next.Survey = survey
		_ = r.Cache.SaveSurvey(survey) // without it, the next process only asks git again
	}
	return listing, err
}
