from billing.payouts import PayoutService


class TestPayoutService:
    def test_refund(self):
        assert PayoutService().refund("buyer", 5) is None
