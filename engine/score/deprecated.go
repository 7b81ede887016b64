package score

// The places of the first release's signals in [Signals]. The place of a signal
// that has been removed holds 0.
//
// Deprecated: Look a signal up by its name in [FileSpecs].
const (
	Bias Signal = iota
	Body
	BodyTitle
	Fields
	FieldsTitle
	Path
	PathTitle
	RareFileName
	FileNamePart
	Function
	Definition
	Identifiers
	RareTitle
	Phrases
	PhrasesTitle
	Quotes
	Cover
	Embedding
	EmbeddingTitle
	EmbeddingGap
	Size
	Foreign
	Mentioned
	Module
	Topic
	TopicFile
	OutsideTopic
	DefinesTitle
	DefinesProse
	DefinesCode
	DefinesMember
	NamesTitle
	InTrace
	Innermost
	ImportedByHit
	ImportsHit
	CalledByHit
	Namesake
	TestVotes
	Origin
	Votes
	VotesTitle
	VotesRecent
	Precedent
	Cited
	WithTests
	WithHits
	Age
	Recent
	Latest
	NearLatest
	Focused
	Test
	Doc
	Example
	Generated
	Data
	NotTest
	NotDoc
	Reproduction
	TestHinted
	DocHinted
)

// The places of the first release's signals in [SymbolSignals].
//
// Deprecated: Look a signal up by its name in [SymbolSpecs].
const (
	SymbolBias SymbolSignal = iota
	SymbolConfidence
	SymbolBody
	SymbolBodyTitle
	SymbolBodyProse
	SymbolInFile
	SymbolCover
	SymbolName
	SymbolNameTitle
	SymbolNamed
	SymbolNamedTitle
	SymbolOwnerNamed
	SymbolOwnerName
	SymbolPointedAt
	SymbolInnermost
	SymbolSize
	SymbolCrowd
	SymbolConstructor
	SymbolNotFunction
	SymbolNested
	SymbolTest
	SymbolEmbedding
)

// Specs describes each Signal, under the name that it was released with.
//
// Deprecated: Use [FileSpecs], whose names are those of a weights file.
var Specs = func() [NumSignals]Spec {
	specs := FileSpecs
	for i, name := range releasedFileNames {
		specs[i].Name = name
	}
	return specs
}()

// SymbolNames are the names that the SymbolSignals were released with.
//
// Deprecated: Use [SymbolSpecs], whose names are those of a weights file.
var SymbolNames = func() (names [NumSymbolSignals]string) {
	for i, spec := range SymbolSpecs {
		names[i] = spec.Name
	}
	copy(names[:], releasedSymbolNames)
	return names
}()

// These are the first release's names, by place. A weights file may still use them.
var (
	releasedFileNames = []string{
		"bias", "body", "body_title", "fields", "fields_title", "path", "path_title", "rare_file_name",
		"file_name_part", "function", "definition", "identifiers", "rare_title", "phrases", "phrases_title",
		"quotes", "cover", "embedding", "embedding_title", "embedding_gap", "size", "foreign", "mentioned",
		"module", "topic", "topic_file", "outside_topic", "defines_title", "defines_prose", "defines_code",
		"defines_member", "names_title", "in_trace", "innermost", "imported_by_hit", "imports_hit",
		"called_by_hit", "namesake", "test_votes", "origin", "votes", "votes_title", "votes_recent", "precedent",
		"cited", "with_tests", "with_hits", "age", "recent", "latest", "near_latest", "focused", "test", "doc",
		"example", "generated", "data", "not_test", "not_doc", "reproduction", "test_hinted", "doc_hinted",
	}
	releasedSymbolNames = []string{
		"bias", "confidence", "body", "body_title", "body_prose", "in_file", "cover", "name", "name_title",
		"named", "named_title", "owner_named", "owner_name", "pointed_at", "innermost", "size", "crowd",
		"constructor", "not_function", "nested", "test", "embedding",
	}
)
