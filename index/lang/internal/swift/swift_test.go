package swift_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/swift"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, swift.Languages(), langtest.Cases{
		Tests:    "Tests/ShopTests/A.swift ShopUITests/A.swift CartTests.swift Tests/Fixture/Package.swift",
		Source:   "Contests.swift Sources/Shop/ABTest.swift Sources/Shop/LayoutSpec.swift",
		Subjects: map[string]string{"CartTests.swift": "Cart", "Tests/CartSpec.swift": "Cart"},
		Frames: map[string]lang.Frame{
			"3   Shop   0x0000000104f3c1a8 closure #1 in Cart.total() + 120 (Cart.swift:42)": {Path: "Cart.swift", Line: 42, Function: "Cart.total"},
			"1 [ra] 0x000055d0 Cart.total() + 12 in Shop at /src/Cart.swift:42:5":            {Path: "/src/Cart.swift", Line: 42, Function: "Cart.total"},
			"frame #1: 0x0000000100003f20 Shop`Cart.total(self=0x01) at Cart.swift:42:5":     {Path: "Cart.swift", Line: 42, Function: "Cart.total"},
			"Shop/Cart.swift:42: Fatal error: Index out of range":                            {Path: "Shop/Cart.swift", Line: 42},
			"/src/CartTests.swift:7: error: -[ShopTests.CartTests testTotal] : failed":       {Path: "/src/CartTests.swift", Line: 7},
			"✘ Test total() recorded an issue at CartTests.swift:7:5: Expectation failed":    {Path: "CartTests.swift", Line: 7, Function: "total"},
		},
		Comments: map[string]string{"a.swift": "«// TODO: a»\nlet s = \"// no\" «/* b */»\n#if DEBUG «// c»\n#endif\n"},
	})
}
