"""`python -m tests.data.formats.freeze`: keeps a small database of the newest format.

Beside it go the boards that were posted. It prints what the next moves give: copy the facts that
must never change into "answers" in that file, for tests/process/test_formats.py.
"""

import asyncio
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crash import MANAGE_EVENTS, MANAGE_MESSAGES, MANAGE_SERVER, NO_FLOOD_LIMIT
from benchmarks.party import Crowd
from benchmarks.players import PigByCommand
from benchmarks.standin.payloads import Place, User
from benchmarks.standin.process import Bot, until
from benchmarks.standin.server import Discord
from data.schema import MIGRATIONS
from tests.process.conftest import ANN, HERE, JEFF, THERE, Live

ARENA, PARTY, ABROAD = Place(103, HERE.guild_id), Place(104, HERE.guild_id), Place(105, 2 << 22)
VARIANT, GERMAN, SLOW = (Place(channel_id, HERE.guild_id) for channel_id in (106, 107, 108))
CUP, CONTEST, WEEKLY = (Place(channel_id, HERE.guild_id) for channel_id in (109, 110, 111))
HANS, GONE, RESTING, BARRED = 15, 16, 17, 18


async def end_a_season(live):
    """With champions of Pig and the puzzle. Another server's seasons end by themselves."""
    await live.type("pig start", target=1)
    while "wins" not in await live.type("roll"):
        pass
    for user, answers in ((JEFF, 5), (ANN, 2)):
        card = await live.type("pig daily", user)
        for _ in range(answers):
            card = await (await live.discord.press(HERE, user, card, "Roll")).answer()
    asked = await live.type("admin season", permissions=MANAGE_SERVER)
    await (await live.discord.press(HERE, JEFF, asked, "Start new season", MANAGE_SERVER)).answer()
    await live.type("admin settings", place=ABROAD, permissions=MANAGE_SERVER, season_length="week")


async def forget_someone_who_was_kicked(live):
    await live.type("pig join", GONE)
    board = await live.type("pig kick", permissions=MANAGE_MESSAGES, player=User(GONE))
    asked = await live.type("privacy forget", GONE)
    await (await live.discord.press(HERE, GONE, asked, "Forget me")).answer()
    return board


async def keep_two_people_out(live):
    await live.type("craps bet", RESTING, THERE, bet="any seven", amount=6)
    await live.type("craps comeout", RESTING, THERE)
    asked = await live.type("craps break", RESTING, length="year")
    await (await live.discord.press(HERE, RESTING, asked, "Take the break")).answer()
    await live.type("admin bar", permissions=MANAGE_SERVER, player=User(BARRED))


async def begin_a_slow_match(live):
    card = await live.type("pig challenge", place=SLOW, pace="slow", games=3)
    board = await (await live.discord.press(SLOW, HANS, card, "Accept")).answer()
    await live.type("pig challenge", ANN, SLOW, pace="slow")
    return board


async def hold_tournaments(live):
    """One that is won, a final that awaits a Ready, a contest with a secret bet, and a weekly."""
    discord = live.discord

    def latest(place, label):
        return next(
            (m for m in discord.history.of(place.channel_id)[::-1] if label in m.buttons), 0
        )

    async def press(place, user, label):
        await until(lambda: latest(place, label))
        return await (await discord.press(place, user, latest(place, label), label)).answer()

    async def start(place, **options):
        await live.type("tournament open", place=place, **options)
        for user, label in ((JEFF, "Join"), (ANN, "Join"), (JEFF, "Start")):
            await press(place, user, label)

    await start(CUP, game="pig", target=1)
    await press(CUP, JEFF, "Ready")
    board = await press(CUP, ANN, "Ready")
    while "Roll" in board.buttons:
        board = await press(CUP, JEFF if f"P{JEFF}'s turn" in board else ANN, "Roll")
    await until(lambda: any("wins the tournament" in m for m in discord.posts[CUP.channel_id]))
    await start(CUP, game="pig", games=3)
    await live.type(
        "tournament open",
        place=WEEKLY,
        permissions=MANAGE_EVENTS,
        game="craps",
        starts="30d",
        weekly=True,
    )
    await start(CONTEST, game="craps")
    await live.type("craps bet", ANN, CONTEST, bet="field", amount=70)
    return {"final": await press(CUP, JEFF, "Ready"), "contest": await press(CONTEST, ANN, "Ready")}


async def set_the_scene(live):
    """Games rated, stopped and in mid-turn, a match, a point on, a variant, a party and German."""
    await end_a_season(live)
    await keep_two_people_out(live)
    await live.type("admin settings", permissions=MANAGE_SERVER, starting_credits=500, max_bet=50)
    await live.type("admin settings", permissions=MANAGE_SERVER, rebuys_a_day=3)
    rated = PigByCommand(live.discord, THERE, (JEFF, ANN))
    while not rated.board or "Rematch" not in rated.board.buttons:
        await rated.play()
    while "after 1 game" not in await live.type("stats"):
        await asyncio.sleep(0.1)
    await live.type("pig start")
    await live.type("pig stop")  # Its mark is still there when the database is copied.
    await live.type("pig start", target=1000, sides=50)
    await live.type("pig join", ANN)
    kicked = await forget_someone_who_was_kicked(live)
    await live.bot.kill()  # So that this game has two seeds.
    await live.bot.start()
    await live.type("fair", phrase="lucky")
    pig = await live.type("pig roll")
    while "Roll" not in (await live.type("craps comeout")).buttons:
        pass
    await live.type("craps odds")
    await live.type("craps auto", odds=True, repeat=True)
    await live.type("craps bet", bet="iron cross", amount=5)
    await live.type("admin topup", permissions=MANAGE_SERVER, amount=600)
    await live.type("craps daily", ANN)
    for bet in ("come", "place 6", "hard 8", "lay 4", "field"):
        await live.type("craps bet", ANN, bet=bet, amount=6)
    craps, panel = await live.type("craps ready", ANN), await live.type("craps panel", ANN)
    card = await live.type("pig challenge", place=ARENA, player=User(ANN), games=3, target=1)
    match = await (await live.discord.press(ARENA, ANN, card, "Accept")).answer()
    while "Next game" not in match.buttons:
        match = await live.type("roll", JEFF if f"P{JEFF}'s turn" in match else ANN, ARENA)
    await live.type("pig challenge", place=ARENA, player=User(13))
    await live.type("pig start", place=VARIANT, variant="two-dice", target=200)
    variant = await live.type("pig roll", place=VARIANT)
    await live.type("pig challenge", place=VARIANT, player=User(14), variant="big")
    slow = await begin_a_slow_match(live)
    tournaments = await hold_tournaments(live)
    crowd = Crowd(live.discord, PARTY, [JEFF, ANN])
    await crowd.gather(target=100)
    party = await (await live.discord.press(PARTY, ANN, crowd.board, "Hold")).answer()
    live.discord.locales[HANS] = "de"
    await live.type("pig challenge", HANS, GERMAN, player=User(ANN))
    german = await live.type("pig start", HANS, GERMAN)
    await live.type("pig join", JEFF, GERMAN)
    await live.type("admin settings", place=ABROAD, permissions=MANAGE_SERVER, language="fr")
    boards = {"rated": rated.board, "pig": pig, "craps": craps, "match": match, "party": party}
    boards |= {"variant": variant, "german": german, "kicked": kicked, "panel": panel}
    return {**boards, "slow": slow, **tournaments}


async def play_on(live, boards):
    """The answers to the old buttons and to some commands, by name."""
    answers = {}
    if "party" in boards:  # First, since its clock is running.
        answers["party"] = await (
            await live.discord.press(PARTY, JEFF, boards["party"], "Roll")
        ).answer()
        answers["records"] = await live.type("records")
    if "contest" in boards:
        for place, user, board in ((CONTEST, JEFF, "contest"), (CUP, ANN, "final")):
            click = await live.discord.press(place, user, boards[board], "Ready")
            answers[board] = await click.answer()
        answers["weekly"] = await live.type("tournament board", place=WEEKLY)
    answers |= {
        "stats": await live.type("stats"),
        "history": await live.type("history", player=User(ANN)),
        "leaderboard": await live.type("leaderboard", game="pig"),
        "credits": await live.type("craps credits", ANN),
        "settings": await live.type("admin settings", permissions=MANAGE_SERVER),
        "fair": await live.type("fair", place=THERE, game="pig"),
    }
    for place, board, label in (
        (HERE, "pig", "Roll"),
        (HERE, "craps", "Roll"),
        (THERE, "rated", "Review"),
        (ARENA, "match", "Next game"),
        (VARIANT, "variant", "Roll"),
    ):
        if board in boards:
            click = await live.discord.press(place, JEFF, boards[board], label)
            answers[board] = await click.answer()
    if "kicked" in boards:
        answers["kicked"] = await (
            await live.discord.press(HERE, GONE, boards["kicked"], "Join")
        ).answer()
    if "panel" in boards:
        answers["panel"] = await live.type("craps panel", ANN)
        answers["split"] = await live.type("stats", RESTING)
        answers["barred"] = await live.type("pig start", BARRED)
    if "slow" in boards:
        answers["slow"] = await live.type("pig board", HANS, SLOW)
        click = await live.discord.press(HERE, JEFF, answers["stats"], "Practise my mistakes")
        answers["practice"] = await click.answer()
    if "german" in boards:
        answers["german"] = await live.type("pig board", place=GERMAN)
        answers["abroad"] = await live.type(
            "admin settings", place=ABROAD, permissions=MANAGE_SERVER
        )
    return answers


async def facts_told(live, boards):
    """The text of each answer. A board's goes on with its hash, and a review's with its details."""
    answers = await play_on(live, boards)
    told = {name: answer.text for name, answer in answers.items()}
    running = {"pig": HERE, "craps": HERE, "party": PARTY, "match": ARENA, "variant": VARIANT}
    for name, place in (running | {"german": GERMAN}).items():
        if name in told:
            game = name if name in ("craps", "party") else "pig"
            told[name] += "\n" + (await live.type("fair", place=place, game=game)).text
    for user in (JEFF, ANN):
        click = await live.discord.press(THERE, user, answers["rated"], "My luck and skill")
        told["rated"] += "\n" + (await click.answer()).text
    return told


async def freeze(folder, target):
    async with (
        Discord([HERE, THERE, PARTY, CUP, CONTEST, WEEKLY]) as discord,
        Bot(discord, folder, **NO_FLOOD_LIMIT) as bot,
    ):
        live = Live(discord, bot, folder)
        boards = await set_the_scene(live)
        bot.process.terminate()
        await bot.exit_status()
        shutil.copy(live.database, target)
        async with Bot(discord, folder, "same-dice", **NO_FLOOD_LIMIT):
            for name, text in (await facts_told(live, boards)).items():
                print(f"{name}:\n{text}\n")
    kept = {"boards": {name: board.payload for name, board in boards.items()}, "answers": {}}
    target.with_suffix(".json").write_text(json.dumps(kept, indent=1) + "\n")


if __name__ == "__main__":
    target = Path(__file__).with_name(f"{len(MIGRATIONS)}.db")
    if target.exists():
        raise SystemExit(f"{target.name} is frozen already.")
    with TemporaryDirectory() as folder:
        asyncio.run(freeze(Path(folder), target))
