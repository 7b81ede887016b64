"""OAuth2 bearer tokens."""

import hashlib
import hmac
import time

from webauth import settings

TOKEN_LIFETIME = 3600


class InvalidToken(Exception):
    pass


def sign(payload):
    return hmac.new(settings.SECRET.encode(), payload.encode(), hashlib.sha256).hexdigest()


def issue_token(user_id):
    payload = f"{user_id}.{int(time.time()) + TOKEN_LIFETIME}"
    return f"{payload}.{sign(payload)}"


def validate_token(token):
    """Return the id of the user whom an OAuth2 token stands for."""
    user_id, expires, signature = token.split(".")
    if not hmac.compare_digest(signature, sign(f"{user_id}.{expires}")):
        raise InvalidToken("signature does not match")
    if int(expires) < time.time():
        raise InvalidToken("token has expired")
    return int(user_id)
