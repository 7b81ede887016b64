package lua_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/lua"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, lua.Languages(), langtest.Cases{
		Tests:    "spec/cart_spec.lua",
		Source:   "lua/inspect.lua",
		Subjects: map[string]string{"cart_spec.lua": "cart"},
		Frames:   map[string]lang.Frame{"lua/shop/cart.lua:12: in function 'total'": {Path: "lua/shop/cart.lua", Line: 12, Function: "total"}},
		Comments: map[string]string{"a.lua": "a = \"-- b\" «-- c»\n«--[[ d\n]]»"},
	})
}
