package elixir

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{
	Universal:  "__struct__ __info__ child_spec exception",
	Overrides:  "@impl",
	Super:      "super",
	Generators: "unquote( @before_compile",
	Guards:     "function_exported? macro_exported? ensure_loaded? ensure_compiled",
	Rescues:    "UndefinedFunctionError",
	Private:    "defp defmacrop defguardp",
}
