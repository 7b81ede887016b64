"""Sign-in for a small JSON API."""
