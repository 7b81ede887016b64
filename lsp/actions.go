package lsp

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// actionKind is under none of the standard kinds, which editors run on save or
// offer as fixes.
const actionKind protocol.CodeActionKind = "sextant.resolve"

func (st state) codeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	d, ok := st.docs[params.TextDocument.URI]
	only := params.Context.Only
	if !ok || len(only) > 0 && !slices.ContainsFunc(only, func(kind protocol.CodeActionKind) bool {
		return kind == "" || strings.HasPrefix(string(actionKind)+".", string(kind)+".")
	}) {
		return []protocol.CommandOrCodeAction{}, nil
	}

	var commands []protocol.Command
	if !st.client.takesLenses {
		v, err := st.visit(ctx, d.uri)
		if err != nil {
			return nil, err
		}
		lenses, err := v.lenses(ctx)
		if err != nil {
			return nil, err
		}
		for _, lens := range lenses {
			if lens.Range.Start.Line == params.Range.Start.Line {
				commands = append(commands, lens.Command)
			}
		}
	}
	// Helix sends its cursor as a selection of one character, so that does not count as a
	// goal.
	start, end := d.text.Offsets(params.Range)
	if text := strings.TrimSpace(d.quote(start, end)); session.CheckGoal(text) == nil && utf8.RuneCountInString(text) > 1 {
		commands = append(commands, newCommand("Resolve files for this selection", cmdResolveGoal, d.resolveArgs(answer.Todo{Text: text, Start: start, End: end})))
	}
	// This action applies on any line. It is not offered when the client asks at every
	// move of the cursor, or every line would show that it has an action.
	if !st.client.takesLenses && params.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic && st.folderFor(d.uri).Root().Git {
		commands = append(commands, newCommand("Show the impact of the uncommitted change", cmdImpact, shownIn(d.uri)))
	}

	return convert(commands, func(cmd protocol.Command) protocol.CommandOrCodeAction {
		if !st.client.takesCodeActions {
			return &cmd
		}
		return &protocol.CodeAction{Title: cmd.Title, Kind: new(actionKind), Command: cmd}
	}), nil
}
