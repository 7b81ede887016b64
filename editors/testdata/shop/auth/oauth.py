"""OAuth tokens."""

import time

LEEWAY_SECONDS = 30


def parse_scopes(header):
    return header.split(" ")


def validate_token(token):
    """Reject an OAuth token that has expired."""
    if token.expiry + LEEWAY_SECONDS < time.time():
        raise PermissionError("token has expired")
    return token.subject
