"""Who reads which language. The `hall` fixture looks for untranslatable English in every test."""

import json

import polib
import pytest
from PIL import ImageDraw

from bot import places
from bot.app.publish import translated_commands
from bot.community import standings
from bot.engine import settings
from bot.games.craps.remedies import Remedy as CrapsRemedy
from bot.games.party.remedies import Remedy as PartyRemedy
from bot.games.pig.remedies import Remedy as PigRemedy
from bot.text.catalogues import CATALOGUES, language_for
from bot.text.messages import render, say, say_as
from cogs.common.base.cog import COMMON_ADVICE
from tests.support.hall import on_both_back_ends
from tests.support.language import pseudo, words_in

UNKNOWN = "xx"  # A locale for which nobody will add a catalogue.
WEEK = 7 * 24 * 3600
FIRST_TO_100 = say("first to {target}", target=100)
NO_GAME = say("No game of Pig is running here.")


def is_in(locale, shown, message):
    return render(message, language_for(locale)).replace("**", "") in shown


def button(locale, english):
    return language_for(locale).catalogue.pgettext("button", english)


@pytest.fixture
def drawn(hall, monkeypatch):
    """The words in pictures."""
    words = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda _, at, text, *style: words.append(text))
    return words


@pytest.fixture
def danish(tmp_path, monkeypatch):
    """One more catalogue file, in the pseudo-language. No other test uses its locale."""
    catalogue = polib.pofile(CATALOGUES["de"])
    for entry in catalogue:
        entry.msgstr = "" if entry.msgid_plural else pseudo(entry.msgid)
        entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural, pseudo(entry.msgid_plural))
    catalogue.save(tmp_path / "messages.po")
    monkeypatch.setitem(CATALOGUES, "da", tmp_path / "messages.po")
    language_for.cache_clear()
    yield
    language_for.cache_clear()


async def test_every_game_is_played_in_a_pseudo_language_with_no_english_left(hall, danish, drawn):
    jeff, ann = hall.jeff.speaks("da"), hall.ann.speaks("da")
    seen = []

    def see(shown):
        seen.extend([shown, *shown.then, *hall.posts()])
        return shown

    async def press(player, shown, label):
        return see(await player.press(shown, pseudo(label)))

    board = see(await hall.pig(jeff, ann, target=10))
    await press(jeff, board, "More")
    see(await hall.bank(jeff, 4))
    see(await hall.roll(ann, 1))
    see(await ann.type("hold"))
    await hall.wait(95)
    await hall.roll(ann, 6)
    assert pseudo("wins") in see(await hall.roll(ann, 6))
    await press(jeff, see(await jeff.type("pig review")), "My luck and skill")
    await press(ann, see(await jeff.type("pig challenge", player=ann, variant="big")), "Accept")
    see(await ann.type("pig leave"))

    await jeff.type("pig party", target=5)
    lobby = see(await ann.type("pig join"))
    hall.dice.script(5)
    party = await press(jeff, lobby, "Start")
    await press(ann, party, "My place")
    await press(ann, party, "Hold")
    hall.dice.script(1)
    assert pseudo("wins") in await press(jeff, party, "Roll")

    card = see(await jeff.type("pig daily"))
    for _ in range(5):
        card = await press(jeff, card, "Roll")
    await press(jeff, card, "Share")

    table = see(await hall.come_out(jeff, 4))
    assert pseudo("place 8") in see(
        await ann.type("craps bet", bet=pseudo("place eight"), amount=6)
    )
    await press(ann, await press(ann, table, "Bet"), "More")
    suggested = await ann.actor.autocomplete(hall.channel, "craps bet", "bet", pseudo("fie"))
    assert suggested[0]["value"] == "field"
    see(await jeff.type("craps table"))
    see(await jeff.type("craps panel"))
    await ann.type("craps ready")
    assert pseudo("seven out") in see(await hall.shoot(jeff, 7))
    for line in ("help", "fair", "stats", "leaderboard", "records", "craps review", "craps leave"):
        see(await jeff.type(line))
    await press(ann, see(await ann.type("craps break", length="day")), "Take the break")

    texts = [*drawn, *(choice["name"] for choice in suggested)]
    for shown in seen:
        options = [option for menu in shown.menus.values() for option in menu.values()]
        texts += [
            shown.text,
            *shown.buttons,
            *(o["label"] + " " + o.get("description", "") for o in options),
        ]
    assert len(drawn) > 20 and words_in("\n".join(texts)) == {"Jeff", "Ann"}


@on_both_back_ends
async def test_a_game_keeps_its_openers_language_through_timers_and_a_restart(hall):
    jeff, ann = hall.jeff.speaks("de"), hall.ann.speaks("ru")
    board = await hall.pig(jeff, ann)
    assert is_in("de", board, FIRST_TO_100)
    await hall.bank(jeff, 4)
    hall.dice.script(5)
    board = await ann.press(hall.board(), button("de", "Roll"))
    assert is_in("de", board, FIRST_TO_100)
    await hall.restart()
    await hall.wait(95)
    assert is_in(
        "de", hall.board(), say("{name} ran out of time and banks {points}.", name="Ann", points=5)
    )

    await hall.mod.type("pig stop")
    assert is_in("ru", await ann.type("pig start"), FIRST_TO_100)
    result, _ = hall.posts()
    assert is_in("de", result, FIRST_TO_100)


async def test_a_private_answer_is_in_the_readers_language_whatever_the_games(hall):
    jeff, ann, bob = hall.jeff.speaks("de"), hall.ann.speaks("es-419"), hall.bob.speaks(UNKNOWN)
    assert is_in("es", await ann.type("hold"), NO_GAME) and is_in(
        "en", await bob.type("hold"), NO_GAME
    )
    await hall.pig(jeff)
    copy = await ann.type("pig start")
    assert copy.private and is_in("es", copy, FIRST_TO_100)
    menu = await ann.press(hall.board(), button("de", "More"))
    rules = await ann.press(menu, button("es", "How to play"))
    assert is_in("es", rules, say("Playing with others"))
    assert is_in("de", hall.board(), FIRST_TO_100)


async def test_a_community_servers_language_comes_before_the_openers(hall):
    jeff = hall.jeff.speaks("de")
    await hall.become_community("pt-BR")
    assert is_in("pt-BR", await hall.pig(jeff), FIRST_TO_100)
    assert is_in("pt-BR", await jeff.type("records"), say("Server records"))
    await hall.become_community(UNKNOWN)
    assert is_in("en", await hall.pig(jeff.at(hall.other_channel)), FIRST_TO_100)


async def test_the_setting_comes_first_and_redraws_the_running_games(hall, drawn):
    jeff = hall.jeff.speaks("de")
    await hall.become_community("ru")
    hall.own_words |= words_in("Français")
    await hall.pig(jeff)
    assert "Language: Français" in await hall.admin.type("admin settings", language="fr")
    await hall.wait(2)
    assert is_in("fr", hall.board(), FIRST_TO_100)
    await hall.ann.type("craps bet", bet="twelve", amount=1)
    for line, message in {
        "stats": say("No finished game here yet. `/play` starts one."),
        "leaderboard": say("Nobody is ranked here yet."),
        "records": say("Server records"),
        "craps table": say("No point is on."),
    }.items():
        assert is_in("fr", await jeff.type(line), message)
    assert render(say_as("bet", "twelve"), language_for("fr")) in drawn
    assert "Language: automatic" in await hall.admin.type("admin settings", language="auto")
    await hall.wait(2)
    assert is_in("ru", hall.posts()[0], FIRST_TO_100)


async def test_a_leaderboard_stays_in_its_language_whoever_turns_its_pages(hall):
    posted = await hall.jeff.speaks("fr").type("leaderboard")
    turned = await hall.ann.speaks("de").press(posted, "Craps")
    assert is_in("fr", turned, say("Craps leaderboard"))


async def test_a_review_is_in_its_games_language_and_a_private_repeat_in_the_readers(hall, drawn):
    await hall.pig(hall.jeff.speaks("ru"), opponent="easy", target=2)
    await hall.roll(hall.jeff, 2)
    for locale in ("ru", "de"):
        drawn.clear()
        review = await hall.ann.speaks("de").type("pig review")
        assert review.private == (locale == "de") and is_in(locale, review, say("Final score"))
        assert is_in(locale, drawn, say("Chance of winning"))


async def test_a_challenge_and_its_match_are_in_the_challengers_language(hall):
    jeff, ann = hall.jeff.speaks("fr"), hall.ann.speaks("de")
    await jeff.type("pig challenge", player=hall.bob)
    await hall.restart()
    await hall.wait(605)
    lapsed = say(
        "{opponent} did not answer {name}'s challenge, so it has lapsed.",
        name="Jeff",
        opponent="Bob",
    )
    assert is_in("fr", hall.posts()[0], lapsed)
    offer = await jeff.type("pig challenge", player=ann)
    assert is_in("fr", await ann.press(offer, button("fr", "Accept")), FIRST_TO_100)


@pytest.mark.parametrize("community", [None, "ru"])
async def test_a_season_that_ends_by_itself_is_told_in_the_language_played(hall, community):
    await hall.admin.type("admin settings", season_length="week", news_channel=hall.other_channel)
    await hall.come_out(hall.jeff.speaks("es-ES"), 7)
    if community:
        await hall.become_community(community)
    await hall.wait(WEEK + 20)
    [news] = hall.posts(hall.other_channel)
    assert is_in(community or "es", news, say("Season {season} is over", season=1))


async def test_moves_and_records_are_the_same_in_any_language(hall):
    kept = []
    for locale, field, channel in (("en-US", "field", hall.channel), ("ru", "поле", hall.thread())):
        jeff = hall.jeff.speaks(locale).at(channel)
        await jeff.type("craps bet", bet=field, amount=2)
        await jeff.type("craps leave")
        record = json.loads((await jeff.type("fair")).file)
        kept.append([record["closing"], [move["action"] for move in record["moves"]]])
    assert kept[0] == kept[1] and kept[0][1][0]["name"] == "field"


async def test_a_bets_name_can_be_copied_from_a_board_in_another_language(hall):
    assert (await hall.ann.type("craps bet", bet="Zwölf", amount=1)).refuses("nearest names")
    await hall.come_out(hall.jeff.speaks("de"), 4)
    assert "Ann bets 1 on twelve" in await hall.ann.type("craps bet", bet="Zwölf", amount=1)


async def test_an_amount_is_typed_as_the_language_writes_it(hall):
    await hall.admin.type("admin settings", starting_credits=5000)
    panel = await hall.jeff.speaks("de").full_panel()
    assert "1.200" in (await hall.jeff.fill_in(panel, button("de", "Other…"), "1.200")).buttons


async def test_descriptions_are_translated_and_names_are_not(hall):
    def parts(node):
        yield node
        for part in node.get("options", ()):
            yield from parts(part)

    for command in await translated_commands(hall.bot.tree):
        for part in parts(command):
            assert not part.get("name_localizations")
            translated = part["description_localizations"]
            assert translated.keys() >= {"de", "es-ES", "es-419", "fr", "pt-BR", "ru"}
            assert part["description"] not in translated.values()


async def test_a_row_that_is_too_wide_for_a_phone_loses_its_emoji_or_is_halved(hall):
    english = await hall.pig(hall.jeff)
    russian = await hall.pig(hall.ann.speaks("ru").at(hall.other_channel))
    assert [[len(row) for row in board.rows] for board in (english, russian)] == [[4, 1], [2, 2, 1]]
    assert ["emoji" in board.rows[0][0] for board in (english, russian)] == [False, True]


async def test_discord_has_advice_for_every_remedy(hall):
    advised = {remedy for cog in hall.bot.cogs.values() for remedy in cog.advice}
    assert advised | {*COMMON_ADVICE} == {*PigRemedy, *CrapsRemedy, *PartyRemedy} | {
        *places.Remedy,
        *settings.Remedy,
        *standings.Remedy,
    }
