// Package config holds Sextant's settings: the defaults, a workspace's
// .sextant.toml on top of them, and an editor's settings on top of that.
package config

// FileName is the name of the settings file at the root of a workspace.
const FileName = ".sextant.toml"

// Strategies lists the values of nodes.strategy, the default first.
var Strategies = []string{"prefer-source", "interactive", "first-match", "strict"}

// Config is a complete, valid set of settings. A field's tags give its key,
// which is the same in TOML and in editor settings, and its bounds.
type Config struct {
	Resolve Resolve `json:"resolve"`
	Nodes   Nodes   `json:"nodes"`
	Files   Files   `json:"files"`
	Search  Search  `json:"search"`
	Context Context `json:"context"`
	Model   Model   `json:"model"`
	Editor  Editor  `json:"editor"`
}

// Resolve says how files are ranked for a goal.
type Resolve struct {
	MinConfidence      float64 `json:"min_confidence" range:"0,1"`
	MaxFiles           int     `json:"max_files" range:"1,1000000"`
	StructuralAnalysis bool    `json:"structural_analysis"`
	MaxDepth           int     `json:"max_depth" range:"0,10"`
	Weights            Weights `json:"weights"`
}

// Weights are the shares of the four factors in a confidence. They sum to 1.
type Weights struct {
	Semantic      float64 `json:"semantic" range:"0,1000000"`
	Structural    float64 `json:"structural" range:"0,1000000"`
	Recency       float64 `json:"recency" range:"0,1000000"`
	TypeRelevance float64 `json:"type_relevance" range:"0,1000000"`
}

// Nodes says how a name is resolved.
type Nodes struct {
	Strategy string `json:"strategy"`
}

// Files says which files are indexed, how they are read, and which of them are tests.
type Files struct {
	Exclude  []string `json:"exclude"`
	Tests    []string `json:"tests"`
	NotTests []string `json:"not_tests"`
	// MaxSize is in bytes.
	MaxSize int64 `json:"max_size" range:"1,1073741824"`
	// Languages and Encodings give a name for each of some globs.
	Languages map[string]string `json:"languages"`
	Encodings map[string]string `json:"encodings"`
}

// Search sets the limits of the search that needs no index.
type Search struct {
	MaxResults     int     `json:"max_results" range:"1,1000000"`
	TimeoutSeconds float64 `json:"timeout_seconds" range:"0.001,86400"`
	Parallelism    int     `json:"parallelism" range:"1,256"`
	// CacheSize counts keywords. With 0 nothing is cached.
	CacheSize    int     `json:"cache_size" range:"0,1000000"`
	CacheSeconds float64 `json:"cache_seconds" range:"0,86400"`
}

// Context sizes a context pack.
type Context struct {
	// Budget is in tokens.
	Budget int    `json:"budget" range:"1,100000000"`
	Shares Shares `json:"shares"`
}

// Shares divide a pack's budget among its tiers. They sum to 1.
type Shares struct {
	Mentioned float64 `json:"mentioned" range:"0,1000000"`
	Keyword   float64 `json:"keyword" range:"0,1000000"`
	Neighbors float64 `json:"neighbors" range:"0,1000000"`
	Semantic  float64 `json:"semantic" range:"0,1000000"`
}

// Model chooses the embedding model, which is used only once it is installed.
type Model struct {
	Enabled bool   `json:"enabled"`
	Name    string `json:"name"`
	// Path is a folder that holds a model. A workspace file cannot set it.
	Path string `json:"path"`
}

// Editor says what the language server offers.
type Editor struct {
	Features
	Languages map[string]Overrides `json:"languages"`
}

// Features are the language server's switches.
type Features struct {
	// Definition is "always", "text" (comments, strings and prose) or "off".
	Definition string `json:"definition"`
	// References takes the same values, for references and implementations.
	References string `json:"references"`
	// Diagnostics is "auto" (those that the language's own server does not give), "always" or "off".
	Diagnostics      string `json:"diagnostics"`
	GoalLenses       bool   `json:"goal_lenses"`
	NodeLenses       bool   `json:"node_lenses"`
	SourceLenses     bool   `json:"source_lenses"`
	Hover            bool   `json:"hover"`
	WorkspaceSymbols bool   `json:"workspace_symbols"`
}

// Overrides are the [Features] that are set for one language.
type Overrides struct {
	Definition       *string `json:"definition,omitempty"`
	References       *string `json:"references,omitempty"`
	Diagnostics      *string `json:"diagnostics,omitempty"`
	GoalLenses       *bool   `json:"goal_lenses,omitempty"`
	NodeLenses       *bool   `json:"node_lenses,omitempty"`
	SourceLenses     *bool   `json:"source_lenses,omitempty"`
	Hover            *bool   `json:"hover,omitempty"`
	WorkspaceSymbols *bool   `json:"workspace_symbols,omitempty"`
}

// For returns the features that apply to a language, such as "python".
func (e Editor) For(language string) Features {
	o := e.Languages[language]
	return Features{
		Definition:       valueOr(o.Definition, e.Definition),
		References:       valueOr(o.References, e.References),
		Diagnostics:      valueOr(o.Diagnostics, e.Diagnostics),
		GoalLenses:       valueOr(o.GoalLenses, e.GoalLenses),
		NodeLenses:       valueOr(o.NodeLenses, e.NodeLenses),
		SourceLenses:     valueOr(o.SourceLenses, e.SourceLenses),
		Hover:            valueOr(o.Hover, e.Hover),
		WorkspaceSymbols: valueOr(o.WorkspaceSymbols, e.WorkspaceSymbols),
	}
}

func valueOr[T any](value *T, fallback T) T {
	if value != nil {
		return *value
	}
	return fallback
}

// Default returns the settings of a user who has set none.
func Default() Config {
	return Config{
		Resolve: Resolve{
			MinConfidence:      0.6,
			MaxFiles:           5,
			StructuralAnalysis: true,
			MaxDepth:           2,
			Weights:            Weights{Semantic: 0.4, Structural: 0.3, Recency: 0.2, TypeRelevance: 0.1},
		},
		Nodes:  Nodes{Strategy: Strategies[0]},
		Files:  Files{MaxSize: 1 << 20},
		Search: Search{MaxResults: 100, TimeoutSeconds: 30, Parallelism: 4, CacheSize: 256, CacheSeconds: 300},
		Context: Context{
			Budget: 8000,
			Shares: Shares{Mentioned: 0.3, Keyword: 0.4, Neighbors: 0.2, Semantic: 0.1},
		},
		Model: Model{Enabled: true, Name: "minishlab/potion-code-16M-v2"},
		Editor: Editor{Features: Features{
			Definition: "always", References: "always", Diagnostics: "auto",
			GoalLenses: true, NodeLenses: true, Hover: true, WorkspaceSymbols: true,
		}},
	}
}
