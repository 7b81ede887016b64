ENTRIES = []


def record_entry(user, cents):
    ENTRIES.append((user, cents))


def ledger_balance(user):
    """The balance of a user's ledger, in cents."""
    return sum(cents for owner, cents in ENTRIES if owner == user)
