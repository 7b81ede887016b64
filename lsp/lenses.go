package lsp

import (
	"bytes"
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"sextant/engine/answer"
	"sextant/engine/session"
	"sextant/lsp/internal/markup"
)

// maxGoalLenses keeps a backlog of thousands of tasks from slowing the editor.
const maxGoalLenses = 1000

func (st state) codeLens(ctx context.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil {
		return nil, err
	}
	return v.lenses(ctx)
}

func (v *visit) lenses(ctx context.Context) ([]protocol.CodeLens, error) {
	lenses := []protocol.CodeLens{}
	if v.features.GoalLenses {
		lenses = append(lenses, goalLenses(v.doc)...)
	}
	marks, err := v.folder.Landmarks(ctx, session.LandmarksRequest{Path: v.path, Tests: v.features.NodeLenses, Types: v.features.SourceLenses})
	return append(lenses, v.nodeLenses(marks)...), err
}

func goalLenses(d *doc) (lenses []protocol.CodeLens) {
	for i, g := range d.goals() {
		if len(lenses) >= maxGoalLenses {
			lenses[len(lenses)-1].Command.Title += fmt.Sprintf(" (the %d goals below have no lens)", len(d.goals())-i)
			break
		}
		args := d.resolveArgs(g)
		args.Reread, args.Neighbors = true, neighborsOf(d.goals(), i)
		at := args.Origin.Range
		// Editors want a lens on one line.
		if at.End.Line != at.Start.Line {
			at = d.text.Range(g.Start, g.Start+bytes.IndexByte(d.text.Bytes()[g.Start:], '\n'))
		}
		lenses = append(lenses, protocol.CodeLens{Range: at, Command: newCommand("Resolve files for this goal", cmdResolveGoal, args)})
		if g.Kind == answer.TodoHeading {
			plan := resolvePlanArgs{commonArgs: shownIn(d.uri), Text: d.sectionOf(g), goalArgs: args.goalArgs}
			plan.Context = ""
			lenses = append(lenses, protocol.CodeLens{Range: at, Command: newCommand("Resolve this plan", cmdResolvePlan, plan)})
		}
	}
	return lenses
}

// resolveArgs returns what resolves a goal that is written in d.
func (d *doc) resolveArgs(g answer.Todo) resolveGoalArgs {
	args := goalArgs{Context: g.Context, Origin: d.originOf(g), acrossArgs: acrossArgs{AllFolders: true}}
	return resolveGoalArgs{commonArgs: shownIn(d.uri), Goal: g.Text, goalArgs: args}
}

func (v *visit) nodeLenses(marks answer.Landmarks) (lenses []protocol.CodeLens) {
	add := func(mark answer.Landmark, title, name string, args argument) {
		lenses = append(lenses, protocol.CodeLens{Range: v.client.rangeOf(mark.Site), Command: newCommand(markup.Line(title), name, args)})
	}
	for _, test := range marks.Tests {
		subject := gotoNodeArgs{commonArgs: shownIn(v.doc.uri), Reference: test.Reference, Strategy: answer.PreferSource}
		add(test, "Go to node (prefer source): "+test.Name, cmdGotoNode, subject)
	}
	for _, mark := range marks.Types {
		self := gotoNodeArgs{commonArgs: shownIn(v.doc.uri), Reference: mark.Reference}
		add(mark, "Tests", cmdDependencies, dependenciesArgs{gotoNodeArgs: self, Reverse: true, TestsOnly: true})
		add(mark, "Dependents", cmdDependencies, dependenciesArgs{gotoNodeArgs: self, Reverse: true})
	}
	return lenses
}
