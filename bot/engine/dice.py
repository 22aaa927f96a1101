"""Verifiable dice. docs/fair-dice.md specifies them for other verifiers."""

import hashlib
import hmac
import itertools
import secrets

SEED_BYTES = 32
_RANGE = 2**256


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def seed_hash(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def stir(mix: str, phrase_hash: str) -> str:
    """Dice depend on a phrase through its hash, so the text can be forgotten later."""
    return text_hash(mix + phrase_hash)


def face(seed: str, number: int, mix: str, sides: int) -> int:
    fair_limit = _RANGE - _RANGE % sides
    for attempt in itertools.count():
        message = f"{number}:{attempt}:{mix}".encode()
        value = int.from_bytes(hmac.digest(bytes.fromhex(seed), message, "sha256"))
        if value < fair_limit:
            break
    return value % sides + 1


class SeededDice:
    """The dice for one move, going on from the `before` dice that the seed has already given."""

    def __init__(self, seed: str, before: int = 0, mix: str = "") -> None:
        self._seed = seed
        self._before = before
        self._mix = mix
        self.faces: list[int] = []

    def roll(self, sides: int) -> int:
        self.faces.append(face(self._seed, self._before + len(self.faces), self._mix, sides))
        return self.faces[-1]


class HighestFaces:
    """For asking the rules about a move that is not being made."""

    def roll(self, sides: int) -> int:
        return sides
