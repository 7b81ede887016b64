package lsp

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"sextant/engine/goal"
	"sextant/engine/node"
	"sextant/engine/session"
	"sextant/engine/todo"
	"sextant/lsp/internal/markup"
)

// maxGoalLenses keeps a backlog of thousands of tasks from slowing the editor.
const maxGoalLenses = 1000

func (st state) codeLens(ctx context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil {
		return nil, err
	}
	lenses := []protocol.CodeLens{}
	if v.features.GoalLenses {
		lenses = append(lenses, goalLenses(v.doc)...)
	}
	marks, err := v.folder.Landmarks(ctx, session.LandmarksRequest{Path: v.path, Tests: v.features.NodeLenses, Types: v.features.SourceLenses})
	return append(lenses, v.nodeLenses(marks)...), err
}

func goalLenses(d *doc) (lenses []protocol.CodeLens) {
	for _, g := range d.goals() {
		args := d.resolveArgs(g)
		at := args.Origin.Range
		// Editors want a lens on one line.
		if at.End.Line != at.Start.Line {
			at = d.text.Range(g.Start, g.Start+bytes.IndexByte(d.text.Bytes()[g.Start:], '\n'))
		}
		lenses = append(lenses, protocol.CodeLens{Range: at, Command: newCommand("Resolve files for this goal", cmdResolveGoal, args)})
		if g.Kind == todo.Heading {
			plan := resolvePlanArgs{commonArgs: shownIn(d.uri), Text: string(d.text.Bytes()[g.Start:g.SectionEnd]), goalArgs: goalArgs{Origin: args.Origin}}
			lenses = append(lenses, protocol.CodeLens{Range: at, Command: newCommand("Resolve this plan", cmdResolvePlan, plan)})
		}
		if len(lenses) >= maxGoalLenses {
			break
		}
	}
	return lenses
}

// resolveArgs returns what resolves a goal that is written in d.
func (d *doc) resolveArgs(g todo.Goal) resolveGoalArgs {
	origin := &protocol.Location{URI: d.uri, Range: d.text.Range(g.Start, g.End)}
	return resolveGoalArgs{commonArgs: shownIn(d.uri), Goal: g.Text, goalArgs: goalArgs{Context: g.Context, Origin: origin}}
}

func (v *visit) nodeLenses(marks session.Landmarks) (lenses []protocol.CodeLens) {
	add := func(mark session.Landmark, title, name string, args argument) {
		lenses = append(lenses, protocol.CodeLens{Range: v.client.rangeOf(mark.Place), Command: newCommand(markup.Line(title), name, args)})
	}
	for _, test := range marks.Tests {
		subject := gotoNodeArgs{commonArgs: shownIn(v.doc.uri), Reference: test.Reference, Strategy: node.PreferSource}
		add(test, "Go to node (prefer source): "+test.Name, cmdGotoNode, subject)
	}
	for _, mark := range marks.Types {
		self := gotoNodeArgs{commonArgs: shownIn(v.doc.uri), Reference: mark.Reference}
		add(mark, "Tests", cmdDependencies, dependenciesArgs{gotoNodeArgs: self, Reverse: true, TestsOnly: true})
		add(mark, "Dependents", cmdDependencies, dependenciesArgs{gotoNodeArgs: self, Reverse: true})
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
	cmd := newCommand("Resolve files for this selection", cmdResolveGoal, d.resolveArgs(todo.Goal{Text: text, Start: start, End: end}))
	if !st.client.takesCodeActions {
		return append(actions, &cmd), nil
	}
	return append(actions, &protocol.CodeAction{Title: cmd.Title, Kind: new(actionKind), Command: cmd}), nil
}
