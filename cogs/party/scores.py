"""The people on a party's board: who has come, who is still in, the leaders and the podium."""

from collections.abc import Sequence

from bot.games.contract import Names
from bot.games.party.narration import NAMES_TOLD, some_of
from bot.games.party.state import MAX_PLAYERS, SILENT_ROUNDS, Party, Player
from bot.text.lists import first_of
from bot.text.markup import bold, small
from bot.text.messages import Text, concat, say, say_count
from cogs.common.cards.board_parts import MEDALS, Emojis, score_bar, score_with_bar

LEADERS_SHOWN, FINISHERS_SHOWN = 5, 10
HARD_TO_SCAN, TALL_ON_A_PHONE = 10, 20  # Names.
TICK = "\N{NO-BREAK SPACE}✓"  # So that it never wraps away from its name.


def scores(party: Party, name: Names, emojis: Emojis, brevity: int) -> list[list[Text]]:
    """Short of room, it draws plain bars, and then names fewer people."""
    most = max(1, MAX_PLAYERS - brevity)
    if party.in_lobby:
        seats = say("{taken} of {most} seats taken", taken=len(party.players), most=MAX_PLAYERS)
        return [[bold(seats), first_of([name(player.seat) for player in party.players], most)]]
    ranked = sorted(party.players, key=lambda player: -player.score)
    if party.ending:
        return [_podium(party, [p for p in ranked if p.seat in party.entrants], name)]
    return [_leaders(party, ranked, name, {} if brevity else emojis), _company(party, name, most)]


def _score(player: Player, name: Names) -> Text:
    return say_count(
        "{name} ({count} point)", "{name} ({count} points)", player.score, name=name(player.seat)
    )


def _leaders(party: Party, ranked: Sequence[Player], name: Names, emojis: Emojis) -> list[Text]:
    told, total = [], party.turn_total
    for player in ranked[:LEADERS_SHOWN]:
        bar = score_bar(emojis, player.score, total * player.is_in, party.target)
        told.append(score_with_bar(_score(player, name), bar))
    return told + _the_rest(len(ranked) - LEADERS_SHOWN)


def _podium(party: Party, ranked: Sequence[Player], name: Names) -> list[Text]:
    told = []
    for player in ranked[:FINISHERS_SHOWN]:
        place, score = party.place_of(player), _score(player, name)
        if party.winners and place in MEDALS and player.score:
            told.append(concat("### ", MEDALS[place], " ", score))
        else:
            told.append(concat("`", place, "` ", score))
    return told + _the_rest(len(ranked) - FINISHERS_SHOWN)


def _the_rest(count: int) -> list[Text]:
    more = say_count(
        "and {count} more player: My place shows your own score",
        "and {count} more players: My place shows your own score",
        count,
    )
    return [small(more)] if count > 0 else []


def _company(party: Party, name: Names, most: int) -> list[Text]:
    """In the order of their seats, so that a name stays where its owner last saw it."""
    still_in = [
        concat(name(p.seat), TICK) if p.has_chosen else name(p.seat) for p in party.still_in
    ]
    listed = say("**Still in:** {names}", names=first_of(still_in, most))
    told: list[Text] = [small(listed) if len(still_in) >= TALL_ON_A_PHONE else listed]
    awaited = [player.seat for player in party.still_in if not player.has_chosen]
    if len(awaited) <= NAMES_TOLD and len(still_in) >= HARD_TO_SCAN:
        told.append(say("**Waiting for:** {names}", names=some_of(awaited, name)))
    if quiet := [name(one.seat) for one in party.players if one.silent == SILENT_ROUNDS - 1]:
        names = first_of(quiet, min(most, LEADERS_SHOWN))
        told.append(small(say("Will sit out after one more silent round: {names}", names=names)))
    if away := [name(player.seat) for player in party.players if player.is_away]:
        names = first_of(away, min(most, LEADERS_SHOWN))
        told.append(small(say("Sitting out until they press Roll: {names}", names=names)))
    return told
