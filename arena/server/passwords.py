"""Hashes and checks passwords with argon2."""

import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from arena.server.refusals import RefusedError

MIN_LENGTH, MAX_LENGTH = 8, 200

_HASHER = PasswordHasher()
_AT_A_TIME = threading.Semaphore(2)  # Each hash takes 64 MB.


def hash_password(password: str) -> str:
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        fix = f"Choose one of {MIN_LENGTH} to {MAX_LENGTH} characters."
        raise RefusedError("that password is too short or too long", fix)
    with _AT_A_TIME:
        return _HASHER.hash(unicodedata.normalize("NFKC", password))


def is_password(password: str, hashed: str | None) -> bool:
    """This takes as long without a hash, so its time does not show which accounts exist."""
    hashed = hashed or _unguessable()
    try:
        with _AT_A_TIME:
            return _HASHER.verify(hashed, unicodedata.normalize("NFKC", password))
    except VerificationError:
        return False


@cache
def _unguessable() -> str:
    return hash_password(secrets.token_hex())
