import asyncio

import pytest
from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.app.client import EXTENSIONS, Dicehall
from bot.app.config import Config
from bot.app.demo.command_line import CommandReader, Mistake
from data.store import open_store

JEFF, ANN, DICE, PRIZE = 11, 12, 101, 201
SAMPLES = {
    OptionType.string: ("two words", "two words"),
    OptionType.integer: ("7", 7),
    OptionType.boolean: ("False", False),
    OptionType.user: ("Ann", ANN),
    OptionType.channel: ("dice", DICE),
    OptionType.role: ("@Champion", PRIZE),
}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    async def load():
        async with open_store(str(tmp_path_factory.mktemp("tree") / "dicehall.db")) as db:
            async with Dicehall(db, Config()) as bot:
                for extension in EXTENSIONS:
                    await bot.load_extension(extension)
                commands = bot.tree.get_commands()
            for command in commands:  # Closing the bot took them off its tree.
                bot.tree.add_command(command, override=True)
            return bot.tree

    return asyncio.run(load())


@pytest.fixture
def read(tree):
    return CommandReader(tree, {"Jeff": JEFF, "Ann": ANN}, {"dice": DICE}, {"Champion": PRIZE}).read


def test_every_command_can_be_typed_with_all_its_options(tree, read):
    commands = [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]
    assert len(commands) > 30
    for command in commands:
        line, expected = f"/{command.qualified_name}", {}
        for option in command.parameters:
            choices = [(choice.name, choice.value) for choice in option.choices]
            text, expected[option.display_name] = choices[-1] if choices else SAMPLES[option.type]
            line += f" {option.display_name}:{text}"
        assert read(line) == (command.qualified_name, expected)


@pytest.mark.parametrize(
    ("line", "name", "options"),
    [
        ("/pig start", "pig start", {}),
        ("/pig start sides:6 target:100", "pig start", {"target": 100, "sides": 6}),
        ("  / Pig   START Target: 100\u00a0sides : 6 \n", "pig start", {"target": 100, "sides": 6}),
        ("/pig roll. ", "pig roll", {}),
        ("/pig start opponent:Easy. Target:50. ", "pig start", {"opponent": "easy", "target": 50}),
        ("/craps bet bet:place 6 amount:6", "craps bet", {"bet": "place 6", "amount": 6}),
        ("/craps bet amount:1 bet: hop 2:3", "craps bet", {"bet": "hop 2:3", "amount": 1}),
        ("/craps working on:true", "craps working", {"on": True}),
        ("/stats player:@ann", "stats", {"player": ANN}),
        ("/admin credits player: Jeff amount:-5", "admin credits", {"player": JEFF, "amount": -5}),
        ("/admin settings allow_channel:#dice", "admin settings", {"allow_channel": DICE}),
        (
            "/fair phrase:My motto: Win. game:pig",
            "fair",
            {"phrase": "My motto: Win.", "game": "pig"},
        ),
    ],
)
def test_a_line_is_read_as_it_was_meant(read, line, name, options):
    assert read(line) == (name, options)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/pig strat target:100", "no command “/pig strat”. Did you mean `/pig start`?"),
        ("/hlep topic:pig", "no command “/hlep”. Did you mean `/help`?"),
        ("/hlep craps", "Did you mean `/help`?"),
        ("/comeout", "Did you mean `/craps comeout`?"),
        ("/xyzzy", "no command “/xyzzy”. Type `/` to see them all."),
        ("/", "Type `/` to see them all."),
        ("/privacy", "needs a second word. Try `/privacy export` or `/privacy forget`."),
        ("/pig start traget:100", "no option “traget”. Did you mean `target:`?"),
        ("/craps bet bet:place 6 amout:6", "no option “amout”. Did you mean `amount:`?"),
        ("/stats who:Ann", "no option “who”. In full, it is `/stats player:… season:…`."),
        ("/pig roll twice", "“twice” is not in the form `name:value`. `/pig roll` has no options."),
        ("/craps bet amount:5", "needs `bet:`. In full, it is `/craps bet bet:… amount:…`."),
        ("/pig start target:5 target:6", "`target:` is there twice."),
        ("/pig start target: sides:6", "`target:` needs a value"),
        ("/pig start target:1.5", "`target:` must be a whole number, not “1.5”."),
        (f"/pig start target:{2**53}", "`target:` has too many digits."),
        ("/pig bot level:hard", "`level:` must be `easy`, `steady` or `perfect`, not “hard”."),
        ("/craps working on:maybe", "`on:` must be `True` or `False`, not “maybe”."),
        ("/pig kick player:Zed", "`player:` must be `Jeff` or `Ann`, not “Zed”."),
        ("/admin settings allow_channel:bar", "`allow_channel:` must be `dice`, not “bar”."),
    ],
)
def test_a_mistake_is_named(read, line, answer):
    with pytest.raises(Mistake) as mistake:
        read(line)
    assert answer in str(mistake.value).replace("\u200b", "")


@pytest.mark.parametrize("line", ["/{}", "/roll {}", "/stats player:{}", "/pig start sides:{}"])
def test_what_was_typed_is_quoted_as_short_plain_text(read, line):
    with pytest.raises(Mistake) as mistake:
        read(line.format("**@everyone**" + "x" * 1900))
    assert "\\*\\*@\u200beveryone\\*\\*" in str(mistake.value)
    assert len(str(mistake.value)) < 200
