package session

import (
	"errors"
	"fmt"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/plan"
)

// An InputError says that a request, a setting or the folder to open is at fault,
// and that the user can correct it. Its message is fit to show.
type InputError struct {
	// Field names the request's field at fault, in lower camel case: "limit" or
	// "minConfidence". It is "" if the fault lies elsewhere.
	Field string
	Err   error
}

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

var (
	// ErrTooBroad is the cause of the [InputError] for a folder that needs
	// [Options.AllowBroad].
	ErrTooBroad = errors.New("too broad to be a workspace")
	// ErrClosed is the error of a question to a closed session.
	ErrClosed = errors.New("the workspace was closed")
	// ErrGoalTooLarge is the cause of the [InputError] for a goal over [MaxGoalSize].
	ErrGoalTooLarge = goal.ErrTooLarge
	// ErrMalformedPlan is the cause of the [InputError] for a plan that cannot be read.
	ErrMalformedPlan = plan.ErrMalformed
	// ErrOutdated says that a [Document] has been edited since the request was made, so
	// the request's offset may no longer be right.
	ErrOutdated = errors.New("the document has changed")
)

// badInput blames err, which may be nil, on a field of the request.
func badInput(field string, err error) error {
	if err == nil {
		return nil
	}
	return &InputError{field, err}
}

// checkCount refuses a count that is set and is less than 1.
func checkCount(field string, count *int) error {
	if count != nil && *count < 1 {
		return badInput(field, fmt.Errorf("%s must be at least 1, not %d", field, *count))
	}
	return nil
}

// checkConfidence refuses a threshold that is set and is not from 0 to 1.
func checkConfidence(threshold *float64) error {
	if threshold == nil || 0 <= *threshold && *threshold <= 1 {
		return nil
	}
	return badInput("minConfidence", fmt.Errorf("minConfidence must be from 0 to 1, not %v", *threshold))
}
