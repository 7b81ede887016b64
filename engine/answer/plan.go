package answer

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Plan is a goal and the steps towards it, each with the files to change.
type Plan struct {
	// Goal is "" for a bare list of steps.
	Goal     string
	Subgoals []Subgoal
	// Warnings are about the plan as a whole. Each step's ranking has its own.
	Warnings []string
	// Steering is what the request has put in force for every step. Each step's ranking has
	// what was read from the plan's words.
	Steering []Steer
	// Written is the JSON object that the plan was read from, if it was.
	Written Object
}

// A Subgoal is one step of a plan.
type Subgoal struct {
	ID    string
	Title string
	Line  int  // where it starts in the plan
	Done  bool // whether its checkbox is ticked
	// Written is the JSON object that the step was read from, if it was.
	Written Object
	Ranking *Ranking
}

// An Object is a JSON object, with its members in the order in which they were written.
type Object []Member

// A Member is a key of an Object, and its value as JSON.
type Member struct {
	Name  string
	Value []byte
}

// get returns the JSON of a member, or "" if it is missing or null.
func (o Object) get(name string) string {
	for _, m := range o {
		if m.Name == name && string(m.Value) != "null" {
			return string(m.Value)
		}
	}
	return ""
}

// Found reports whether any step has a file.
func (p *Plan) Found() bool {
	return slices.ContainsFunc(p.Subgoals, func(sub Subgoal) bool { return len(sub.Ranking.Files) > 0 })
}

// AllWarnings returns the plan's warnings, and then each step's after its id.
func (p *Plan) AllWarnings() []string {
	warnings := append([]string{}, p.Warnings...)
	for _, sub := range p.Subgoals {
		for _, warning := range sub.Ranking.Warnings {
			warnings = append(warnings, sub.ID+": "+warning)
		}
	}
	return warnings
}

// MarshalJSON writes the plan with the files of each step. A plan that was read
// from JSON keeps its keys, in their order. Only "change_type", "best_effort",
// "files", an earlier answer's "runners_up" and, if there is any to tell of, "steering"
// and "rerank" are overwritten.
func (p *Plan) MarshalJSON() ([]byte, error) {
	return p.MarshalWith(func(files []RankedFile) any { return files })
}

// MarshalWith is MarshalJSON for a caller that has more to say about the files. It
// writes what describe returns in the place of each list of them.
func (p *Plan) MarshalWith(describe func([]RankedFile) any) ([]byte, error) {
	subgoals := make([]fields, len(p.Subgoals))
	for i, sub := range p.Subgoals {
		out := fieldsOf(sub.Written)
		if id := sub.Written.get("id"); id == "" || id == `""` {
			out.set("id", sub.ID)
		}
		out.set("title", sub.Title)
		if p.Written == nil {
			out.set("line", sub.Line)
			out.set("done", sub.Done)
		}
		out.set("change_type", sub.Ranking.ChangeType)
		out.set("best_effort", sub.Ranking.BestEffort)
		out.set("files", describe(sub.Ranking.Files))
		// A step that has "runners_up" but no "files" was never answered, so the key
		// is its author's and must be kept.
		if sub.Written.get("files") != "" || sub.Written.get("runners_up") == "" {
			out.set("runners_up", describe(sub.Ranking.RunnersUp))
		}
		if len(sub.Ranking.Steering) > 0 {
			out.set("steering", sub.Ranking.Steering)
		}
		if sub.Ranking.Rerank != nil {
			out.set("rerank", sub.Ranking.Rerank)
		}
		subgoals[i] = out
	}
	out := fieldsOf(p.Written)
	out.set("goal", p.Goal)
	out.set("subgoals", subgoals)
	if len(p.Steering) > 0 {
		out.set("steering", p.Steering)
	}
	if p.Written == nil {
		out.set("warnings", p.AllWarnings())
	}
	return json.Marshal(out, jsontext.AllowInvalidUTF8(true)) // a file's name may be any bytes
}

func fieldsOf(written Object) fields {
	f := make(fields, len(written))
	for i, m := range written {
		f[i] = field{m.Name, jsontext.Value(m.Value)}
	}
	return f
}

// fields are the members of an object that is being written.
type fields []field

type field struct {
	name  string
	value any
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
