// Package score turns signals into the factors of a confidence. It holds the
// list of signals and their fitted weights, and knows nothing of how a signal is
// measured. The engine applies the weights, and sextant-eval fits them.
package score

// A Signal is one measured fact about a file and a goal.
type Signal uint8

// The signals of a file. One whose name ends in Title is measured for the goal's
// first line alone.
const (
	Bias Signal = iota // always 1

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

	NumSignals
)

// Signals holds a value for each Signal.
type Signals [NumSignals]float32

// A Factor is one of the three parts of a confidence that are built from signals.
type Factor uint8

// The fitted factors. The fourth, type relevance, is a fixed table.
const (
	Semantic Factor = iota
	Structural
	Recency
	NumFactors
)

func (f Factor) String() string { return [...]string{"semantic", "structural", "recency"}[f] }

// A Spec says how a signal may be used.
type Spec struct {
	Name string
	// Group names the signals that an ablation removes together.
	Group   string
	Factors []Factor
	// Prior is the weight that a fit starts from and is drawn back to. Unless it is
	// 0 the weight keeps its sign, so evidence for a file never counts against it.
	Prior float64
	// Needs is the profile without which the signal is always 0.
	Needs Profile
	// Fixed, if not 0, is the weight of a signal that no case has.
	Fixed float64
}

// Priors. They decide among signals that the cases cannot tell apart, and they
// speak for inputs that are rare in the cases, such as stack traces.
const (
	slight  = 0.15
	fair    = 0.6
	strong  = 1.5
	penalty = -1.2
)

var (
	semantic   = []Factor{Semantic}
	structural = []Factor{Structural}
	recency    = []Factor{Recency}
	textual    = []Factor{Semantic, Structural}
	every      = []Factor{Semantic, Structural, Recency}
	history    = Profile{History: true}
	model      = Profile{Model: true}
)

// Specs describes each Signal.
var Specs = [NumSignals]Spec{
	Bias: {Name: "bias", Factors: every},

	Body:           {Name: "body", Group: "text", Factors: semantic, Prior: fair},
	BodyTitle:      {Name: "body_title", Group: "text", Factors: semantic, Prior: fair},
	Fields:         {Name: "fields", Group: "fields as one", Factors: semantic, Prior: fair, Needs: history},
	FieldsTitle:    {Name: "fields_title", Group: "fields as one", Factors: semantic, Prior: fair, Needs: history},
	Path:           {Name: "path", Group: "path", Factors: semantic, Prior: slight},
	PathTitle:      {Name: "path_title", Group: "path", Factors: semantic, Prior: slight},
	RareFileName:   {Name: "rare_file_name", Group: "file name", Factors: structural, Prior: slight},
	FileNamePart:   {Name: "file_name_part", Group: "file name", Factors: textual, Prior: slight},
	Function:       {Name: "function", Group: "best function", Factors: textual, Prior: slight},
	Definition:     {Name: "definition", Group: "clues in one function", Factors: structural, Prior: slight},
	Identifiers:    {Name: "identifiers", Group: "identifiers", Factors: semantic, Prior: slight},
	RareTitle:      {Name: "rare_title", Group: "rare words", Factors: semantic, Prior: slight},
	Phrases:        {Name: "phrases", Group: "phrases", Factors: semantic, Prior: slight},
	PhrasesTitle:   {Name: "phrases_title", Group: "phrases", Factors: semantic, Prior: slight},
	Quotes:         {Name: "quotes", Group: "phrases", Factors: semantic, Prior: slight},
	Cover:          {Name: "cover", Group: "title coverage", Factors: semantic, Prior: fair},
	Embedding:      {Name: "embedding", Group: "embeddings", Factors: semantic, Prior: slight, Needs: model},
	EmbeddingTitle: {Name: "embedding_title", Group: "embeddings", Factors: semantic, Prior: fair, Needs: model},
	EmbeddingGap:   {Name: "embedding_gap", Group: "embeddings", Factors: semantic, Prior: fair, Needs: model},
	Size:           {Name: "size", Group: "size", Factors: textual},
	Foreign:        {Name: "foreign", Group: "fit of the goal", Factors: every, Prior: penalty},

	Mentioned:     {Name: "mentioned", Group: "paths and modules named", Factors: textual, Prior: strong},
	Module:        {Name: "module", Group: "paths and modules named", Factors: structural, Prior: slight},
	Topic:         {Name: "topic", Group: "topic prefix", Factors: structural, Prior: slight},
	TopicFile:     {Name: "topic_file", Group: "topic prefix", Factors: structural, Prior: slight},
	OutsideTopic:  {Name: "outside_topic", Group: "topic prefix", Factors: structural, Prior: -fair},
	DefinesTitle:  {Name: "defines_title", Group: "definitions named", Factors: structural, Prior: slight},
	DefinesProse:  {Name: "defines_prose", Group: "definitions named", Factors: structural, Prior: slight},
	DefinesCode:   {Name: "defines_code", Group: "definitions named", Factors: structural, Prior: slight},
	DefinesMember: {Name: "defines_member", Group: "definitions named", Factors: structural, Prior: slight},
	NamesTitle:    {Name: "names_title", Group: "words of names", Factors: structural, Prior: slight},
	InTrace:       {Name: "in_trace", Group: "stack frames", Factors: textual, Prior: fair},
	Innermost:     {Name: "innermost", Group: "stack frames", Factors: textual, Prior: strong},
	ImportedByHit: {Name: "imported_by_hit", Group: "graph", Factors: structural, Prior: slight},
	ImportsHit:    {Name: "imports_hit", Group: "graph", Factors: structural, Prior: slight},
	CalledByHit:   {Name: "called_by_hit", Group: "graph", Factors: structural, Prior: slight},
	Namesake:      {Name: "namesake", Group: "matching tests", Factors: structural, Prior: slight},
	TestVotes:     {Name: "test_votes", Group: "matching tests", Factors: structural, Prior: slight},
	Origin:        {Name: "origin", Factors: structural, Fixed: 1},

	Votes:       {Name: "votes", Group: "similar commits", Factors: recency, Prior: slight, Needs: history},
	VotesTitle:  {Name: "votes_title", Group: "similar commits", Factors: recency, Prior: slight, Needs: history},
	VotesRecent: {Name: "votes_recent", Group: "similar commits", Factors: recency, Prior: slight, Needs: history},
	Precedent:   {Name: "precedent", Group: "similar commits", Factors: recency, Prior: slight, Needs: history},
	Cited:       {Name: "cited", Group: "commits named", Factors: []Factor{Structural, Recency}, Prior: slight, Needs: history},
	WithTests:   {Name: "with_tests", Group: "changing together", Factors: recency, Prior: slight, Needs: history},
	WithHits:    {Name: "with_hits", Group: "changing together", Factors: recency, Prior: slight, Needs: history},
	Age:         {Name: "age", Group: "activity", Factors: recency, Prior: slight},
	Recent:      {Name: "recent", Group: "activity", Factors: recency, Prior: slight, Needs: history},
	Latest:      {Name: "latest", Group: "activity", Factors: recency, Prior: slight, Needs: history},
	NearLatest:  {Name: "near_latest", Group: "activity", Factors: recency, Prior: slight, Needs: history},
	Focused:     {Name: "focused", Group: "activity", Factors: recency, Needs: history},

	Test:         {Name: "test", Group: "roles", Factors: every, Prior: 2 * penalty},
	Doc:          {Name: "doc", Group: "roles", Factors: every, Prior: 2 * penalty},
	Example:      {Name: "example", Group: "roles", Factors: every, Prior: 2 * penalty},
	Generated:    {Name: "generated", Group: "roles", Factors: every, Prior: 2 * penalty},
	Data:         {Name: "data", Group: "roles", Factors: every, Prior: penalty},
	NotTest:      {Name: "not_test", Group: "roles", Factors: every, Prior: 2 * penalty},
	NotDoc:       {Name: "not_doc", Group: "roles", Factors: every, Prior: 2 * penalty},
	Reproduction: {Name: "reproduction", Group: "roles", Factors: every, Prior: penalty},
	TestHinted:   {Name: "test_hinted", Group: "roles", Factors: textual, Prior: slight},
	DocHinted:    {Name: "doc_hinted", Group: "roles", Factors: textual, Prior: slight},
}

// A SymbolSignal is one measured fact about a definition and a goal.
type SymbolSignal uint8

// The signals of a definition.
const (
	SymbolBias       SymbolSignal = iota
	SymbolConfidence              // its file's
	SymbolBody
	SymbolBodyTitle
	SymbolBodyProse
	SymbolInFile // SymbolBody, against the best in its own file
	SymbolCover
	SymbolName
	SymbolNameTitle
	SymbolNamed
	SymbolNamedTitle
	SymbolOwnerNamed
	SymbolOwnerName
	SymbolPointedAt // by a frame, a line number or the goal's origin
	SymbolInnermost
	SymbolSize
	SymbolCrowd // how many definitions its file has
	SymbolConstructor
	SymbolNotFunction
	SymbolNested
	SymbolTest
	SymbolEmbedding
	NumSymbolSignals
)

// SymbolSignals holds a value for each SymbolSignal.
type SymbolSignals [NumSymbolSignals]float32

// SymbolNames are the names of the SymbolSignals in a weights file.
var SymbolNames = [NumSymbolSignals]string{
	"bias", "confidence", "body", "body_title", "body_prose", "in_file", "cover", "name", "name_title",
	"named", "named_title", "owner_named", "owner_name", "pointed_at", "innermost",
	"size", "crowd", "constructor", "not_function", "nested", "test", "embedding",
}
