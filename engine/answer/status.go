package answer

// Status describes what is indexed in one folder, and what is not.
type Status struct {
	Folder string `json:"folder,omitempty"`
	Root   string `json:"root"`
	Git    bool   `json:"git"`
	Files  int    `json:"files"`
	// Languages and Roles count files.
	Languages map[string]int `json:"languages"`
	Roles     map[string]int `json:"roles"`
	Cache     Cache          `json:"cache"`
	// Model names the embedding model in use. It is "" if there is none.
	Model   string        `json:"model"`
	Skipped []SkippedFile `json:"skipped"`
	// Garbled are the files that are indexed, but have bytes that could not be decoded.
	Garbled []SkippedFile `json:"garbled,omitempty"`
}

// Cache says where a folder's index is kept. Dir is "" if it is in memory only.
type Cache struct {
	Dir   string `json:"dir"`
	Bytes int64  `json:"bytes"`
}

// A SkippedFile is a file or a folder that is not indexed, or not all of it.
type SkippedFile struct {
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Indexing says how much work it took to bring an index up to date.
type Indexing struct {
	// Files is the number that are indexed now.
	Files int `json:"files"`
	// Parsed counts the files whose text was new.
	Parsed int `json:"parsed"`
	// Reused counts those that looked changed, but whose text was in the cache.
	Reused int `json:"reused"`
	// Commits is the number that were read from git.
	Commits int `json:"commits"`
}

// A Model is an embedding model that was installed.
type Model struct {
	Dimensions int    `json:"dimensions"`
	Name       string `json:"name"`
	// Warnings say why this workspace will not use the model, if it will not.
	Warnings []string `json:"-"`
}
