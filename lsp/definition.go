package lsp

import (
	"bytes"
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/config"
	"sextant/engine/definition"
	"sextant/index"
)

func (st state) definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.LocationSlice, error) {
	return inDocument(ctx, st, params.TextDocument.URI, func(v *view, d *doc, features config.Features) (protocol.LocationSlice, error) {
		if features.Definition == "off" {
			return nil, nil
		}
		return withSnapshot(ctx, v, func(s *index.Snapshot) (locations protocol.LocationSlice, _ error) {
			name, err := v.nameAt(s, d, d.text.Offset(params.Position))
			if err != nil || features.Definition == "text" && !name.InText {
				return nil, err
			}
			rangeOf := st.client.nameRanges(s)
			for _, target := range name.Targets {
				locations = append(locations, protocol.Location{URI: v.uriOf(s.Path(target.File)), Range: rangeOf(target)})
			}
			return locations, nil
		})
	})
}

// inDocument answers a request about a document, without waiting for the index.
// A file that is not open is read from disk; failing that, the answer is empty.
func inDocument[T any](ctx context.Context, st state, u uri.URI, answer func(*view, *doc, config.Features) (T, error)) (empty T, _ error) {
	d, ok := st.docs[u]
	if !ok {
		text, err := st.read(u)
		if err != nil {
			return empty, nil
		}
		d = newDoc(u, "", text)
	}
	v, err := st.folderFor(u).enter(ctx, false)
	if err != nil {
		return empty, err
	}
	defer v.leave()
	return answer(v, d, v.cfg.Editor.For(d.language.Name))
}

func (v *view) fileOf(s *index.Snapshot, d *doc) (index.FileID, bool) {
	if path, ok := v.pathOf(d.uri); ok {
		return s.Lookup(path)
	}
	return 0, false
}

func (v *view) nameAt(s *index.Snapshot, d *doc, offset int) (definition.Name, error) {
	text := d.text.Bytes()
	f, ok := v.fileOf(s, d)
	if !ok {
		return definition.InUnindexed(s, d.language, text, offset), nil
	}
	// The user has typed on, and the offset means nothing in the newer text.
	if indexed, err := s.Text(f); err != nil || !bytes.Equal(indexed, text) {
		return definition.Name{}, protocol.ErrContentModified
	}
	return definition.At(s, f, text, offset), nil
}
