import os

SECRET = os.environ.get("WEBAUTH_SECRET", "")
DATABASE = os.environ.get("WEBAUTH_DATABASE", ":memory:")
