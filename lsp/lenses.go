package lsp

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/node"
	"sextant/engine/subject"
	"sextant/engine/todo"
	"sextant/index"
	"sextant/lsp/internal/markup"
)

// maxGoalLenses keeps a backlog of thousands of tasks from slowing the editor.
const maxGoalLenses = 1000

func (st state) codeLens(ctx context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	return inDocument(ctx, st, params.TextDocument.URI, func(v *view, d *doc, features config.Features) ([]protocol.CodeLens, error) {
		lenses := []protocol.CodeLens{}
		if features.GoalLenses {
			lenses = append(lenses, goalLenses(d)...)
		}
		// The client is asked to list lenses again once the index is ready.
		if !v.indexer.ready() || !d.language.IsCode() || !features.NodeLenses && !features.SourceLenses {
			return lenses, nil
		}
		more, err := withSnapshot(ctx, v, func(s *index.Snapshot) ([]protocol.CodeLens, error) {
			f, ok := v.fileOf(s, d)
			if !ok {
				return nil, nil
			}
			return nodeLenses(s, f, d, features, st.client), nil
		})
		return append(lenses, more...), err
	})
}

func goalLenses(d *doc) (lenses []protocol.CodeLens) {
	for _, g := range d.goals() {
		args := d.arguments(g)
		at := args.Origin.Range
		// Editors want a lens on one line.
		if at.End.Line != at.Start.Line {
			at = d.text.Range(g.Start, g.Start+bytes.IndexByte(d.text.Bytes()[g.Start:], '\n'))
		}
		lenses = append(lenses, protocol.CodeLens{Range: at, Command: command("Resolve files for this goal", cmdResolveGoal, d.uri, args)})
		if g.Kind == todo.Heading {
			args = arguments{Text: string(d.text.Bytes()[g.Start:g.SectionEnd]), Origin: args.Origin}
			lenses = append(lenses, protocol.CodeLens{Range: at, Command: command("Resolve this plan", cmdResolvePlan, d.uri, args)})
		}
		if len(lenses) >= maxGoalLenses {
			break
		}
	}
	return lenses
}

// arguments returns what resolves a goal that is written in d.
func (d *doc) arguments(g todo.Goal) arguments {
	return arguments{Goal: g.Text, Context: g.Context, Origin: &protocol.Location{URI: d.uri, Range: d.text.Range(g.Start, g.End)}}
}

func nodeLenses(s *index.Snapshot, f index.FileID, d *doc, features config.Features, c *client) (lenses []protocol.CodeLens) {
	rangeOf := c.nameRanges(s)
	add := func(ref index.DefRef, title, name string, args arguments) {
		lenses = append(lenses, protocol.CodeLens{Range: rangeOf(ref), Command: command(markup.Line(title), name, d.uri, args)})
	}
	if features.NodeLenses {
		for _, test := range subject.OfTests(s, f) {
			add(test.Test, "Go to node (prefer source): "+test.Name, cmdGotoNode, arguments{Reference: test.Reference, Strategy: string(node.PreferSource)})
		}
	}
	if features.SourceLenses {
		for i, def := range s.Defs(f) {
			if !def.Kind.IsType() || def.Parent >= 0 {
				continue
			}
			if n := node.Of(s, index.DefRef{File: f, Def: i}); !n.IsTest {
				add(n.Ref, "Tests", cmdDependencies, arguments{Reference: n.ID, Reverse: true, TestsOnly: true})
				add(n.Ref, "Dependents", cmdDependencies, arguments{Reference: n.ID, Reverse: true})
			}
		}
	}
	return lenses
}

// actionKind is under none of the standard kinds, which editors run on save or
// offer as fixes.
const actionKind protocol.CodeActionKind = "sextant.resolve"

func (st state) codeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	d, ok := st.docs[params.TextDocument.URI]
	only := params.Context.Only
	if !ok || len(only) > 0 && !slices.ContainsFunc(only, func(kind protocol.CodeActionKind) bool {
		return kind == "" || strings.HasPrefix(string(actionKind)+".", string(kind)+".")
	}) {
		return actions, nil
	}
	start, end := d.text.Offsets(params.Range)
	text := strings.TrimSpace(string(d.text.Bytes()[start:end]))
	if goal.Check(text) != nil {
		return actions, nil
	}
	cmd := command("Resolve files for this selection", cmdResolveGoal, d.uri, d.arguments(todo.Goal{Text: text, Start: start, End: end}))
	if !st.client.takesCodeActions {
		return append(actions, &cmd), nil
	}
	return append(actions, &protocol.CodeAction{Title: cmd.Title, Kind: new(actionKind), Command: cmd}), nil
}
