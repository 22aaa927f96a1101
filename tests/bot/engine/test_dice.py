import hmac
from collections import Counter

from bot.engine import dice

SEED = bytes(range(32)).hex()


def test_the_published_vector():
    mix = dice.stir("", dice.text_hash("lucky"))
    assert (
        dice.seed_hash(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    )
    assert mix == "6a5ac1808f2a99a8bb493c8604383486dbf5435f0b8d7ae3811e8862a562501a"
    assert [dice.face(SEED, n, "", 6) for n in range(8)] == [2, 2, 5, 5, 1, 4, 1, 5]
    assert [dice.face(SEED, n, mix, 6) for n in range(8)] == [6, 1, 1, 2, 5, 3, 4, 5]
    assert dice.face(SEED, 0, "", 10**6) == 378_106


def test_a_value_that_would_favour_low_faces_is_drawn_again():
    sides = 2**255 + 1  # So large that half of all values are rejected.
    values = [
        [
            int.from_bytes(hmac.digest(bytes(range(32)), f"{n}:{a}:".encode(), "sha256"))
            for a in range(20)
        ]
        for n in range(20)
    ]
    assert any(attempts[0] >= sides for attempts in values)
    assert [dice.face(SEED, n, "", sides) for n in range(20)] == [
        next(value for value in attempts if value < sides) + 1 for attempts in values
    ]


def test_pairs_of_faces_are_even():
    rolls = dice.SeededDice(SEED)
    pairs = Counter((rolls.roll(6), rolls.roll(6)) for _ in range(36_000))
    chi_squared = sum((seen - 1000) ** 2 / 1000 for seen in pairs.values())
    assert len(pairs) == 36 and chi_squared < 66.6  # Exceeded once in a thousand by fair dice.
