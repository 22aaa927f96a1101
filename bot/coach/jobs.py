"""What the coach asks of a worker. NumPy is imported there, so that the bot itself stays small."""

from bot.coach.odds import Solution


def solve(size: int, sides: int) -> Solution:
    from bot.coach import solver

    return solver.solve(size, sides)
