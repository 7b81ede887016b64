package lang_test

import (
	"testing"

	"sextant/index/lang"
)

func TestWhatARunnerAccepts(t *testing.T) {
	for _, c := range []struct {
		path, text string
		runs       bool
	}{
		{"tests/test_pay.py", "def test_refund(): pass", true},
		{"app/tests.py", "class SQLiteTests(Shared, TestCase): pass", true},
		{"tests/conftest.py", "@fixture\ndef test_client(): pass", false},
		{"tests/test_utils.py", "def make_order(): pass", false},
		{"checks/pay.py", "def test_refund(): pass", true}, // only the settings can have made it a test
		{"pay_test.go", "func TestRefund(t *testing.T) {}", true},
		{"export_test.go", "var Refund = refund", false},
		{"testdata/pay_test.go", "func TestRefund(t *testing.T) {}", false},
		{"src/pay.test.ts", "sharedCases(pay)", true},
		{"test/pay.js", "describe('pay', () => {})", true},
		{"test/helper.js", "exports.cases = () => {\n  test('pay', () => {})\n}", false},
		{"src/__mocks__/pay.ts", "export const pay = 1", false},
		{"src/test/java/Pay.java", "class Pay {\n  @Test void refunds() {}\n}", true},
		{"src/test/java/CardTest.java", "public class CardTest extends PayTest {}", true},
		{"src/test/java/PayTest.java", "public abstract class PayTest {\n  @Test void refunds() {}\n}", false},
		{"src/test/java/FakeBank.java", "class FakeBank extends Bank {}", false},
		{"src/test/kotlin/PaySpec.kt", "class PaySpec : StringSpec({})", true},
		{"src/test/scala/Pays.scala", "class Pays extends munit.FunSuite", true},
		{"Shop.Tests/Pay.cs", "public class Pay {\n  [Fact] public void Refunds() {}\n}", true},
		{"Shop.Tests/Some.cs", "static class Some {}", false},
		{"ShopTests/PayTests.swift", "final class PayTests: XCTestCase {}", true},
		{"ShopTests/BaseTestCase.swift", "class BaseTestCase: XCTestCase {}", false},
		{"src/pay.rs", "#[cfg(test)]\nmod tests {\n    #[tokio::test]\n    async fn refunds() {}\n}", true},
		{"tests/common/mod.rs", "#[cfg(test)]\npub fn order() {}", false},
		{"src/pay_test.cc", "TEST_F(Pay, Refunds) {}", true},
		{"test/test-pay.c", "int main(void) {}", true},
		{"test/test_pay.h", "TEST(Pay, Refunds) {}", false},
		{"test/spec_pay.rb", "describe Pay do\nend", true},
		{"test/pay_test.rb", "class PayTest < Minitest::Test\nend", true},
		{"test/test_helper.rb", "class ActiveSupport::TestCase\nend", false},
		{"spec/support/shared.rb", "shared_examples 'x' do\n  it 'pays'\nend", false},
		{"tests/PayTest.php", "final class PayTest extends TestCase {}", true},
		{"tests/BaseTest.php", "abstract class BaseTest extends TestCase {}", false},
		{"test/pay_test.exs", "", true},
		{"test/test_helper.exs", "", false},
		{"test/pay_test.dart", "", true},
	} {
		if got := lang.Detect(c.path).Runs(c.path, c.text); got != c.runs {
			t.Errorf("%s: got %v", c.path, got)
		}
	}
}
