from .oauth import validate_token

__all__ = ["validate_token"]
