// Package score turns signals into the factors of a confidence. It holds the
// list of signals and their fitted weights, and knows nothing of how a signal is
// measured. The engine applies the weights, and sextant-eval fits them.
package score

// A Signal is one measured fact about a file and a goal.
type Signal uint8

// The signals of a file. A name that ends in Title is the signal before it,
// measured for the goal's first line alone.
const (
	Bias Signal = iota // always 1

	Body
	BodyTitle
	BodyProse
	BodyCode
	Path
	PathTitle
	FileNameTitle
	FileName
	Function
	FunctionTitle
	Functions
	Compounds
	Identifiers
	Phrases
	PhrasesTitle
	Quotes
	Cover
	FunctionCover
	NameCover
	Embedding
	EmbeddingTitle
	EmbeddingGap
	Size
	Grounded
	Foreign
	Brevity

	Mentioned
	Module
	NamedLike
	NamedLikeTitle
	Topic
	TopicFile
	DefinesTitle
	DefinesTitleWord
	DefinesProse
	DefinesCode
	DefinesMember
	Names
	NamesTitle
	FunctionName
	InTrace
	Innermost
	ImportedByHit
	ImportsHit
	CalledByHit
	Sibling
	Namesake
	TestVotes
	Popularity
	Logic
	Origin

	Votes
	VotesTitle
	Habit
	Precedent
	WithTests
	WithHits
	Age
	Latest
	Lately
	Churn

	Test
	Doc
	Example
	Generated
	Data
	NotTest
	NotDoc
	TestHinted
	DocHinted
	DocDepth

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
	// Sign is +1 or -1 if the weight must have that sign, so that evidence
	// for a file never counts against it.
	Sign int
	// Needs is the profile without which the signal is always 0.
	Needs Profile
	// Fixed, if not 0, is the weight of a signal that no case has.
	Fixed float64
}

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

	Body:           {Name: "body", Group: "text", Factors: semantic, Sign: 1},
	BodyTitle:      {Name: "body_title", Group: "text", Factors: semantic, Sign: 1},
	BodyProse:      {Name: "body_prose", Group: "prose and code apart", Factors: semantic, Sign: 1},
	BodyCode:       {Name: "body_code", Group: "prose and code apart", Factors: semantic},
	Path:           {Name: "path", Group: "path", Factors: semantic, Sign: 1},
	PathTitle:      {Name: "path_title", Group: "path", Factors: semantic, Sign: 1},
	FileName:       {Name: "file_name", Group: "file name", Factors: textual, Sign: 1},
	FileNameTitle:  {Name: "file_name_title", Group: "file name", Factors: textual, Sign: 1},
	Function:       {Name: "function", Group: "best function", Factors: textual, Sign: 1},
	FunctionTitle:  {Name: "function_title", Group: "best function", Factors: textual, Sign: 1},
	Functions:      {Name: "functions", Group: "best function", Factors: semantic, Sign: 1},
	Compounds:      {Name: "compounds", Group: "compounds", Factors: semantic, Sign: 1},
	Identifiers:    {Name: "identifiers", Group: "identifiers", Factors: semantic, Sign: 1},
	Phrases:        {Name: "phrases", Group: "phrases", Factors: semantic, Sign: 1},
	PhrasesTitle:   {Name: "phrases_title", Group: "phrases", Factors: semantic, Sign: 1},
	Quotes:         {Name: "quotes", Group: "phrases", Factors: semantic, Sign: 1},
	Cover:          {Name: "cover", Group: "title coverage", Factors: textual, Sign: 1},
	FunctionCover:  {Name: "function_cover", Group: "title coverage", Factors: textual, Sign: 1},
	NameCover:      {Name: "name_cover", Group: "title coverage", Factors: textual, Sign: 1},
	Embedding:      {Name: "embedding", Group: "embeddings", Factors: semantic, Sign: 1, Needs: model},
	EmbeddingTitle: {Name: "embedding_title", Group: "embeddings", Factors: semantic, Sign: 1, Needs: model},
	EmbeddingGap:   {Name: "embedding_gap", Group: "embeddings", Factors: semantic, Sign: 1, Needs: model},
	Size:           {Name: "size", Group: "size", Factors: textual},
	Grounded:       {Name: "grounded", Group: "fit of the goal", Factors: every, Sign: 1},
	Foreign:        {Name: "foreign", Group: "fit of the goal", Factors: every, Sign: -1},
	Brevity:        {Name: "brevity", Group: "fit of the goal", Factors: every},

	Mentioned:        {Name: "mentioned", Group: "paths and modules named", Factors: textual, Sign: 1},
	Module:           {Name: "module", Group: "paths and modules named", Factors: structural, Sign: 1},
	NamedLike:        {Name: "named_like", Group: "file name", Factors: structural, Sign: 1},
	NamedLikeTitle:   {Name: "named_like_title", Group: "file name", Factors: structural, Sign: 1},
	Topic:            {Name: "topic", Group: "topic prefix", Factors: structural, Sign: 1},
	TopicFile:        {Name: "topic_file", Group: "topic prefix", Factors: structural, Sign: 1},
	DefinesTitle:     {Name: "defines_title", Group: "definitions named", Factors: structural, Sign: 1},
	DefinesTitleWord: {Name: "defines_title_word", Group: "definitions named", Factors: structural, Sign: 1},
	DefinesProse:     {Name: "defines_prose", Group: "definitions named", Factors: structural, Sign: 1},
	DefinesCode:      {Name: "defines_code", Group: "definitions named", Factors: structural, Sign: 1},
	DefinesMember:    {Name: "defines_member", Group: "definitions named", Factors: structural, Sign: 1},
	Names:            {Name: "names", Group: "words of names", Factors: structural, Sign: 1},
	NamesTitle:       {Name: "names_title", Group: "words of names", Factors: structural, Sign: 1},
	FunctionName:     {Name: "function_name", Group: "words of names", Factors: structural, Sign: 1},
	InTrace:          {Name: "in_trace", Group: "stack frames", Factors: structural, Sign: 1},
	Innermost:        {Name: "innermost", Group: "stack frames", Factors: structural, Sign: 1},
	ImportedByHit:    {Name: "imported_by_hit", Group: "graph", Factors: structural, Sign: 1},
	ImportsHit:       {Name: "imports_hit", Group: "graph", Factors: structural, Sign: 1},
	CalledByHit:      {Name: "called_by_hit", Group: "graph", Factors: structural, Sign: 1},
	Sibling:          {Name: "sibling", Group: "graph", Factors: structural, Sign: 1},
	Namesake:         {Name: "namesake", Group: "matching tests", Factors: structural, Sign: 1},
	TestVotes:        {Name: "test_votes", Group: "matching tests", Factors: structural, Sign: 1},
	Popularity:       {Name: "popularity", Group: "popularity", Factors: structural},
	Logic:            {Name: "logic", Group: "size", Factors: structural, Sign: 1},
	Origin:           {Name: "origin", Factors: structural, Fixed: 1},

	Votes:      {Name: "votes", Group: "similar commits", Factors: recency, Sign: 1, Needs: history},
	VotesTitle: {Name: "votes_title", Group: "similar commits", Factors: recency, Sign: 1, Needs: history},
	Habit:      {Name: "habit", Group: "similar commits", Factors: recency, Sign: 1, Needs: history},
	Precedent:  {Name: "precedent", Group: "similar commits", Factors: recency, Sign: 1, Needs: history},
	WithTests:  {Name: "with_tests", Group: "changing together", Factors: recency, Sign: 1, Needs: history},
	WithHits:   {Name: "with_hits", Group: "changing together", Factors: recency, Sign: 1, Needs: history},
	Age:        {Name: "age", Group: "age and churn", Factors: recency, Sign: 1},
	Latest:     {Name: "latest", Group: "age and churn", Factors: recency, Sign: 1, Needs: history},
	Lately:     {Name: "lately", Group: "age and churn", Factors: recency, Needs: history},
	Churn:      {Name: "churn", Group: "age and churn", Factors: recency, Needs: history},

	Test:       {Name: "test", Group: "roles", Factors: every, Sign: -1},
	Doc:        {Name: "doc", Group: "roles", Factors: every, Sign: -1},
	Example:    {Name: "example", Group: "roles", Factors: every, Sign: -1},
	Generated:  {Name: "generated", Group: "roles", Factors: every, Sign: -1},
	Data:       {Name: "data", Group: "roles", Factors: every, Sign: -1},
	NotTest:    {Name: "not_test", Group: "roles", Factors: every, Sign: -1},
	NotDoc:     {Name: "not_doc", Group: "roles", Factors: every, Sign: -1},
	TestHinted: {Name: "test_hinted", Group: "roles", Factors: textual, Sign: 1},
	DocHinted:  {Name: "doc_hinted", Group: "roles", Factors: textual, Sign: 1},
	DocDepth:   {Name: "doc_depth", Group: "roles", Factors: structural, Sign: -1},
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
