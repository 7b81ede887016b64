package cfamily

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{
	Linked:     true,
	TextMacros: true,
	Overrides:  "override final",
	Globals:    "asprintf bool false getline memmem nullptr snprintf ssize_t static_assert strcasecmp strdup strlcat strlcpy strndup strnlen true vsnprintf",
	Guards:     "ifdef ifndef defined undef __has_include",
}
