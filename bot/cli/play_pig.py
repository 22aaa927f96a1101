"""`dicehall play pig`."""

from itertools import count

from bot.cli.console import BadInput, ask, tell
from bot.cli.odds import solved
from bot.coach import computer
from bot.coach.solution import Model, is_estimate
from bot.engine.dice import SeededDice, new_seed
from bot.games.contract import HOUSE, MoveContext, Names, Seat
from bot.games.pig import PIG, actions
from bot.games.pig.narration import RULES, narrate, score, with_computers
from bot.games.pig.state import MAX_PLAYERS, Level, Pig
from bot.games.refusal import Refused
from bot.text.messages import Text, english, join
from bot.text.names import one_line

MOVES: dict[str, actions.Action] = {
    **dict.fromkeys(("", "r", "roll"), actions.Roll()),
    **dict.fromkeys(("h", "hold"), actions.Hold()),
}


def unique_names(given: list[str]) -> list[str]:
    cleaned = [one_line(name) for name in given]
    names: list[str] = []
    for name in cleaned:
        if not name or name in names:
            stem, first = (name, 2) if name else ("Player", 1)
            numbered = (f"{stem} {number}" for number in count(first))
            name = next(free for free in numbered if free not in names and free not in cleaned)
        names.append(name)
    return names


def play(given: list[str], opening: actions.Start, opponent: Level | None) -> None:
    people = unique_names(given or ([""] if opponent else ["", ""]))
    if len(people) + bool(opponent) > MAX_PLAYERS:
        raise BadInput(f"Pig is for at most {MAX_PLAYERS} players.")
    dice = SeededDice(new_seed())

    def move(game: Pig, seat: Seat, action: actions.Action) -> Pig:
        step = PIG.apply(game, seat, action, dice, MoveContext(edition=PIG.edition))
        for event in step.events:
            tell(narrate(event, with_computers(step.state, people.__getitem__), step.state.rules))
        return step.state

    game = move(PIG.empty, 0, opening)
    for seat in range(1, len(people)):
        game = move(game, seat, actions.Join())
    if opponent:
        game = move(game, 0, actions.AddComputer(opponent))
    if opponent == "perfect" and is_estimate(game):
        print("This game is beyond the exact solver, so Perfect Bot estimates the best move.")
    name = with_computers(game, people.__getitem__)
    print(f"First to {game.target} wins.")
    tell(RULES[game.variant])
    while not game.ending:
        if PIG.awaits_computer(game):
            plan = computer.plan(game, lambda pig: solved(Model.of(pig)))
            assert plan
            game = move(game, HOUSE, plan)
            continue
        if not game.turn_total:
            tell("", _scores(game, name))
        seat = game.current.seat
        turn = f"{english(name(seat))}'s turn, turn total {game.turn_total}."
        answer = ask(f"{turn} [R]oll, [h]old, [q]uit: ")
        if answer == "quit":
            return
        if answer not in MOVES:
            print("Press Enter to roll, or type h to hold or q to quit.")
            continue
        try:
            game = move(game, seat, MOVES[answer])
        except Refused as refusal:
            tell(refusal.explain({}, name))
    tell(_scores(game, name))


def _scores(game: Pig, name: Names) -> Text:
    return join(", ", (score(player.seat, player.score, name) for player in game.players))
