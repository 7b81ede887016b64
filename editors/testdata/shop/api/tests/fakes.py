class PayoutService:
    """Sorts before the real one by path, so only the ranking puts it second."""
