package kotlin_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/kotlin"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, kotlin.Languages(), langtest.Cases{
		Tests:    "app/src/test/kotlin/A.kt app/src/androidTestDemo/A.kt src/commonTest/A.kt src/testFixtures/A.kt CartTest.kt",
		Source:   "Contest.kt src/main/TypeSpec.kt src/main/InstrumentedTests.kt src/iosMain/SpeedTest.kt src/latest/A.kt core/testing/src/main/A.kt",
		Subjects: map[string]string{"CartTest.kt": "Cart", "ResultKtTest.kt": "Result", "src/test/CartSpec.kt": "Cart", "src/main/TypeSpec.kt": ""},
		Frames: map[string]lang.Frame{
			"at com.shop.CartKt.total$lambda$0(Cart.kt:42)":                              {Path: "com/shop/Cart.kt", Line: 42, Function: "com.shop.CartKt.total$lambda$0"},
			"at com.shop.CartTest.adds an item(CartTest.kt:7)":                           {Path: "com/shop/CartTest.kt", Line: 7, Function: "com.shop.CartTest.adds an item"},
			"at com.shop.Cart.pay-gIAlu-s(Cart.kt:9)":                                    {Path: "com/shop/Cart.kt", Line: 9, Function: "com.shop.Cart.pay-gIAlu-s"},
			"at 3   shop   0x1045 kfun:com.shop.Cart#total(){} + 12 (/src/Cart.kt:12:3)": {Path: "/src/Cart.kt", Line: 12, Function: "com.shop.Cart#total"},
		},
		Comments: map[string]string{"a.kt": "«// TODO: a»\nval s = \"// no\" «/* b */»\n"},
	})
}
