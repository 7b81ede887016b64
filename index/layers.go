package index

import "sextant/index/lang"

// firstProvider is the DefRef.Def of a file's first provider of a key. It lies far above the
// number of any definition, so that neither list depends on the other.
const firstProvider = 1 << 30

// ProviderRef returns the node of a file's provider, given its index in [Snapshot.Layers].
func ProviderRef(f FileID, provider int) DefRef {
	return DefRef{File: f, Def: firstProvider + provider}
}

// ProviderIndex is the inverse of [ProviderRef]. It returns false for any other node.
func ProviderIndex(ref DefRef) (provider int, ok bool) {
	return ref.Def - firstProvider, ref.Def >= firstProvider
}

// Provider returns the provider that a node is, or nil if it is a file or a definition.
func (s *Snapshot) Provider(ref DefRef) *lang.Provider {
	if i, ok := ProviderIndex(ref); ok {
		return &s.Layers(ref.File).Providers[i]
	}
	return nil
}

// Layers returns the keys that a file provides and uses. The result is shared, and must not
// be changed. A catalog is read for it, and provides nothing if it has changed meanwhile.
func (s *Snapshot) Layers(f FileID) *lang.Layers {
	type ofSnapshot FileID
	type ofVersion struct{}
	// The snapshot keeps its first answer, since nodes are indexes into that.
	return s.Memo(ofSnapshot(f), func() any {
		var partial *lang.Layers
		whole := s.FileMemo(f, ofVersion{}, func() any {
			seg, file := s.segmentOf(f)
			layers, err := lang.ReadLayers(s.Path(f), seg.Layers(file), func() ([]byte, error) { return s.Text(f) })
			if err != nil {
				partial = layers
				return nil
			}
			return layers
		})
		if whole == nil {
			return partial
		}
		return whole
	}).(*lang.Layers)
}
