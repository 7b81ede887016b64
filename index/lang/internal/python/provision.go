package python

import (
	"strings"

	"sextant/index/lang/internal/provision"
)

var provided = provision.Rules{
	Dynamic:              true,
	InheritsConstructors: true,
	Universal: `__init__ __new__ __class__ __dict__ __doc__ __name__ __module__ __eq__ __ne__ __lt__ __le__ __gt__ __ge__
		__hash__ __repr__ __str__ __format__ __dir__ __setattr__ __delattr__ __getstate__ __reduce__ __init_subclass__`,
	EmptyBases: "object ABC Generic Protocol",
	Standard: func(module string) bool {
		top, _, _ := strings.Cut(module, ".")
		return standardModules()[top]
	},
	Overrides:  "@override",
	Super:      "super",
	Hooks:      "__getattr__ __getattribute__",
	Generators: "setattr globals exec metaclass __dict__",
	Outer:      "global",
	Guards:     "hasattr",
	Rescues:    "ImportError ModuleNotFoundError AttributeError NameError",
	Globals: `aiter anext ascii bin breakpoint memoryview oct BaseExceptionGroup BrokenPipeError ConnectionError ExceptionGroup
		FileExistsError FileNotFoundError ModuleNotFoundError PermissionError RecursionError ResourceWarning TimeoutError`,
}
