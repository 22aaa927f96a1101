"""What the coach asks of a worker. NumPy is imported there, so that the bot itself stays small."""

from bot.coach.solution import Model, Solution


def solve(model: Model) -> Solution:
    from bot.coach import solver

    return solver.solve(model)
