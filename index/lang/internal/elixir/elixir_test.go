package elixir_test

import (
	"strings"
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/elixir"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, elixir.Languages(), langtest.Cases{
		Tests:    "test/support/conn_case.ex apps/shop/test/test_helper.exs cart_test.exs",
		Source:   "lib/shop/ab_test.ex config/test.exs",
		Subjects: map[string]string{"test/shop/cart_test.exs": "cart"},
		Frames: map[string]lang.Frame{
			"(shop 0.1.0) lib/shop/cart.ex:12: Shop.Cart.add!/2":     {Path: "lib/shop/cart.ex", Line: 12, Function: "Shop.Cart.add!"},
			"lib/shop/cart.ex:3: anonymous fn/1 in Shop.Cart.sum/1":  {Path: "lib/shop/cart.ex", Line: 3, Function: "Shop.Cart.sum"},
			"(shop) lib/shop/cart.ex:9: Shop.Cart.add(nil, %{a: 1})": {Path: "lib/shop/cart.ex", Line: 9, Function: "Shop.Cart.add"},
			"test/cart_test.exs:7: (test)":                           {Path: "test/cart_test.exs", Line: 7},
		},
		Comments: map[string]string{"a.ex": "«# TODO a»\nIO.puts(\"# b\") «# c»\n"},
	})
}

// If each level were visited twice, this would never end.
func TestNestedDelegatesAreVisitedOnce(t *testing.T) {
	text := strings.Repeat("defdelegate a, to: (", 64) + "B" + strings.Repeat(")", 64)
	if defs := lang.Detect("a.ex").Extract([]byte(text)).Defs; len(defs) != 64 {
		t.Errorf("got %d definitions, want 64", len(defs))
	}
}
