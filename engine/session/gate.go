package session

import (
	"errors"
	"sync"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/secret"
)

// This file takes to the gate what leaves a session by another way than respond.

// gatedError returns err, or an error like it whose message holds no secret.
func gatedError(g *gate.Gate, err error) error {
	if err == nil {
		return nil
	}
	message := g.Message(err.Error())
	if message == err.Error() {
		return err
	}
	masked := &maskedError{message, err}
	if bad, ok := errors.AsType[*InputError](err); ok {
		return &InputError{bad.Field, masked}
	}
	return masked
}

// A maskedError has the causes of another error, but does not hand them out.
type maskedError struct {
	message string
	hidden  error
}

func (e *maskedError) Error() string        { return e.message }
func (e *maskedError) Is(target error) bool { return errors.Is(e.hidden, target) }

func gatedMessage(message string) string { return new(gate.Gate).Message(message) }

// gated returns a listener that masks what l is told. It must have no nil function.
func (l Listener) gated() Listener {
	gated := l
	gated.Warn = func(message string) { l.Warn(gatedMessage(message)) }
	gated.Log = func(message string) { l.Log(gatedMessage(message)) }
	gated.Problems = func(problems []config.Problem) {
		shown := make([]config.Problem, len(problems))
		for i, problem := range problems {
			problem.Message = gatedMessage(problem.Message)
			shown[i] = problem
		}
		l.Problems(shown)
	}
	return gated
}

// Quoter returns a function that gives a range of the document with its secrets masked,
// even where the range holds only a part of one. A front end must use it for any text
// that it takes from a document itself. It is safe for concurrent use.
func (d Document) Quoter() func(start, end int) string {
	secrets := sync.OnceValue(func() []secret.Span { return secret.Find(d.Path, string(d.Text)) })
	return func(start, end int) string {
		return secret.Replace(string(d.Text[start:end]), secret.Within(secrets(), secret.Span{Start: start, End: end}))
	}
}

// gatedTodos masks the goals that are written in a document. A withheld file has none.
func gatedTodos(d Document, todos []answer.Todo) []answer.Todo {
	if len(todos) == 0 || secret.Withheld(d.Path) {
		return nil
	}
	g := new(gate.Gate)
	g.NoteRequest(d)
	g.Pass(&todos)
	return todos
}
