package plan

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"sextant/engine/rank"
)

// MarshalJSON writes the plan with the files of each subgoal. A plan that was
// read from JSON keeps its keys, in their order, and only "change_type",
// "best_effort", "files" and an earlier answer's "runners_up" are overwritten.
func (r *Result) MarshalJSON() ([]byte, error) {
	return r.MarshalWith(func(files []rank.File) any { return files })
}

// MarshalWith is MarshalJSON that writes what describe makes of each subgoal's
// files, for a caller that has more to say about them.
func (r *Result) MarshalWith(describe func([]rank.File) any) ([]byte, error) {
	subgoals := make([]fields, len(r.Answers))
	for i, answer := range r.Answers {
		sub := r.Plan.Subgoals[i]
		out := fieldsOf(sub.source)
		if id, _ := sub.source.get("id"); id.text() == "" {
			out.set("id", sub.ID)
		}
		out.set("title", sub.Title)
		if r.Plan.source == nil {
			out.set("line", sub.Line)
			out.set("done", sub.Done)
		}
		out.set("change_type", answer.ChangeType)
		out.set("best_effort", answer.BestEffort)
		out.set("files", describe(answer.Files))
		// Beside no "files", a key of this name is the plan's own.
		_, hasKey := sub.source.get("runners_up")
		if _, wasAnswered := sub.source.get("files"); wasAnswered || !hasKey {
			out.set("runners_up", describe(answer.RunnersUp))
		}
		subgoals[i] = out
	}
	out := fieldsOf(r.Plan.source)
	out.set("goal", r.Plan.Goal)
	out.set("subgoals", subgoals)
	if r.Plan.source == nil {
		out.set("warnings", r.Warnings())
	}
	return json.Marshal(out, jsontext.AllowInvalidUTF8(true)) // a file's name may be any bytes
}

// fields are the members of an object that is being written.
type fields []field

type field struct {
	name  string
	value any
}

func fieldsOf(source object) fields {
	f := make(fields, len(source))
	for i, m := range source {
		f[i] = field{m.name, m.raw}
	}
	return f
}

func (f *fields) set(name string, value any) {
	if i := slices.IndexFunc(*f, func(f field) bool { return f.name == name }); i >= 0 {
		(*f)[i].value = value
	} else {
		*f = append(*f, field{name, value})
	}
}

func (f fields) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := enc.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, field := range f {
		if err := enc.WriteToken(jsontext.String(field.name)); err != nil {
			return err
		}
		if err := json.MarshalEncode(enc, field.value); err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndObject)
}
