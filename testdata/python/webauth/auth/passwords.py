import hashlib
import os

ITERATIONS = 600_000


def hash_password(password, salt=None):
    salt = salt or os.urandom(16)
    return salt + hashlib.pbkdf2_hmac("sha256", password.encode(), salt, ITERATIONS)


def check_password(password, stored):
    return hash_password(password, stored[:16]) == stored
