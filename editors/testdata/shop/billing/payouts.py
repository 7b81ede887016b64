from billing.ledger import record_entry


class PayoutService:
    """Sends money back to a customer."""

    def refund(self, user, amount):
        return record_entry(user, -amount)
