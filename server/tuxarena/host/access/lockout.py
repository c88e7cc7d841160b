"""Checking passwords and tokens, so that neither timing nor guessing gives them away."""

import hmac
from hashlib import sha256
from unicodedata import normalize

from tuxarena.host.access.addresses import Address, address_group
from tuxarena.host.access.rate_limits import TokenBuckets
from tuxarena.host.errors import RefusalError


def same_secret(given: str, secret: str) -> bool:
    """Compare in a time that tells nothing of the secret, not even its length."""
    return hmac.compare_digest(_digest(given), _digest(secret))


def _digest(text: str) -> bytes:
    # Keyboards and editors differ in how they spell an accent, a space or a wide letter.
    return sha256(normalize("NFKC", text).encode(errors="replace")).digest()


class Lockout:
    """Checks secrets, and stops checking for an address that keeps getting them wrong."""

    def __init__(self, tries: int, per_minute: float) -> None:
        self._guesses = TokenBuckets(tries, per_minute)

    def accepts(self, address: Address, given: str, secret: str) -> bool:
        guesses = self._guesses[address_group(address)]
        if guesses.used_up:
            raise RefusalError("locked_out", "too many wrong guesses; wait a minute")
        right = same_secret(given, secret)
        if not right:
            guesses.spend()
        return right
