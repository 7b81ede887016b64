package scala_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/scala"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, scala.Languages(), langtest.Cases{
		Tests:    "src/test/scala/A.scala src/it/scala/A.scala shop/test/src/A.scala CartTest.scala cart.test.scala",
		Source:   "Contest.scala src/main/scala/ApiSpec.scala",
		Subjects: map[string]string{"src/test/CartSpec.scala": "Cart", "src/test/CartSuite.scala": "Cart"},
		Frames: map[string]lang.Frame{
			"at shop.Cart$.$anonfun$total$1(Cart.scala:42)":  {Path: "shop/Cart.scala", Line: 42, Function: "shop.Cart$.$anonfun$total$1"},
			"[error] \tat shop.Cart.total(Cart.scala:42)":    {Path: "shop/Cart.scala", Line: 42, Function: "shop.Cart.total"},
			"[info]   1 did not equal 2 (CartSpec.scala:12)": {Path: "CartSpec.scala", Line: 12},
		},
		Comments: map[string]string{"a.scala": "«// TODO: a»\nval s = \"// no\" «/* b */»\n"},
	})
}
