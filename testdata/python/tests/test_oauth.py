import pytest

from webauth.auth.oauth import InvalidToken, issue_token, validate_token


def test_round_trip():
    assert validate_token(issue_token(7)) == 7


def test_tampering_is_refused():
    with pytest.raises(InvalidToken):
        validate_token("8" + issue_token(7))
