package eval

import "sextant/engine/internal/secret"

// These find what the gate masks in a file. See package secret.
var (
	FindSecrets = secret.Find
	IsWithheld  = secret.Withheld
)
