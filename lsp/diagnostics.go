package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/session"
	"sextant/lsp/internal/markup"
)

// A diagnostic is one use that has a verdict. The protocol's own type has unions, which
// the result of a command cannot hold.
type diagnostic struct {
	Range    protocol.Range                          `json:"range"`
	Severity protocol.DiagnosticSeverity             `json:"severity"`
	Source   string                                  `json:"source"`
	Message  string                                  `json:"message"`
	Related  []protocol.DiagnosticRelatedInformation `json:"relatedInformation,omitempty"`
	// Data is set if the client should hide the diagnostic where another server gives it too.
	Data *repeatable `json:"data,omitempty"`
}

// A repeatable tells which diagnostics of a file have the same cause.
type repeatable struct {
	Uses string `json:"uses"`
}

// fileDiagnostics has the form of the params of textDocument/publishDiagnostics.
type fileDiagnostics struct {
	URI         uri.URI      `json:"uri"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type diagnosticsResult struct {
	// Files are sorted by path, and each has at least one diagnostic.
	Files    []fileDiagnostics `json:"files"`
	Warnings []string          `json:"warnings"`
}

// diagnostics returns the verdicts on what is uncommitted in the call's folder.
func (c call) diagnostics(ctx context.Context, _ commonArgs) (*diagnosticsResult, error) {
	cfg, err := c.folder.Settings(ctx)
	if err != nil {
		return nil, err
	}
	result := &diagnosticsResult{Files: []fileDiagnostics{}, Warnings: []string{}}
	// Outside git there is only the saved file to compare with, so saving it would clear
	// the warnings as if the uses had been mended.
	if !c.folder.Root().Git {
		result.Warnings = append(result.Warnings, "there are no diagnostics outside a git repository")
		return result, nil
	}
	if !wantsDiagnostics(cfg.Editor) {
		return result, nil
	}
	verdicts, err := c.folder.Verdicts(ctx, session.VerdictsRequest{})
	if err != nil {
		return nil, err
	}
	byPath := map[string][]answer.Dependent{}
	for _, d := range verdicts.Dependents {
		byPath[d.Path] = append(byPath[d.Path], d)
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		// Where folders overlap, each of them finds the same uses.
		if u := c.folder.uriOf(path); c.folderFor(u) == c.folder {
			if list := c.diagnoseFile(u, byPath[path], cfg.Editor); len(list) > 0 {
				result.Files = append(result.Files, fileDiagnostics{u, list})
			}
		}
	}
	result.Warnings = verdicts.Warnings
	return result, nil
}

// wantsDiagnostics reports whether they are on for any language.
func wantsDiagnostics(settings config.Editor) bool {
	for language := range settings.Languages {
		if settings.For(language).Diagnostics != "off" {
			return true
		}
	}
	return settings.Diagnostics != "off"
}

// diagnoseFile returns the diagnostics of one file, as far as the settings want them.
func (c call) diagnoseFile(u uri.URI, uses []answer.Dependent, settings config.Editor) (list []diagnostic) {
	mode := settings.Diagnostics
	if len(settings.Languages) > 0 { // only then is a file worth reading for its language
		if d, err := c.document(u); err == nil {
			mode = settings.For(d.language.Name()).Diagnostics
		}
	}
	// A client that cannot tell what other servers report is taken to have one for each
	// compiled language. Such a server finds the broken uses of the files that are open.
	open, isOpen := c.docs[u]
	hasOwnServer := !c.client.dropsRepeats && isOpen && open.language.IsCompiled()
	for _, use := range uses {
		isOfKey := use.Kind == "requests" || use.Kind == "renders" || use.Kind == "reads" // a string, which no compiler checks
		if mode == "off" || mode == "auto" && hasOwnServer && use.Broken && !isOfKey {
			continue
		}
		d := c.describeVerdict(use)
		if mode == "auto" && c.client.dropsRepeats {
			d.Data = &repeatable{use.Uses}
		}
		for _, site := range use.Sites {
			d.Range = c.client.rangeOf(answer.Site{Position: site.Position, Name: site.Name})
			list = append(list, d)
		}
	}
	return list
}

// describeVerdict returns what the diagnostics of a dependent's sites have in common.
func (c call) describeVerdict(use answer.Dependent) diagnostic {
	d := diagnostic{Severity: protocol.DiagnosticSeverityWarning, Source: "Sextant", Message: "Broken: "}
	if !use.Broken {
		d.Severity, d.Message = protocol.DiagnosticSeverityInformation, "Possibly broken: "
	}
	d.Message += markup.Line(use.Evidence)

	changed := *use.Definition
	switch u := c.folder.uriOf(changed.Path); {
	case isMissing(u): // a link to a removed file would lead nowhere
	case c.client.takesRelated:
		d.Related = []protocol.DiagnosticRelatedInformation{{
			Location: protocol.Location{URI: u, Range: c.client.rangeOf(changed)},
			Message:  markup.Line(fmt.Sprintf("the change to `%s`", use.Uses)),
		}}
	default:
		d.Message += fmt.Sprintf(" (%s:%d)", markup.Line(changed.Path), changed.Line)
	}
	return d
}

func diagnosticsMenu(result *diagnosticsResult) menu {
	m := menu{title: "What the change breaks", empty: strings.Join(append([]string{"no broken use was found"}, result.Warnings...), "; ")}
	for _, file := range result.Files {
		for _, d := range file.Diagnostics {
			m.choices = append(m.choices, choice{fmt.Sprintf("%s:%d %s", uri.Basename(file.URI), d.Range.Start.Line+1, d.Message), file.URI, d.Range})
		}
	}
	return m
}
