"""The rules of a round: everyone chooses, and then the die is rolled."""

from msgspec.structs import replace

from bot.games.contract import Dice, Step, Tally
from bot.games.party.events import Busted, Ended, Event, Held, PartyStep, Rolled, SitOut, Tied
from bot.games.party.state import Ending, Party, Player

SIDES = 6
EXTRA_ROUNDS = 3
OUT_OF_REACH = 1_000_000  # As a score.


def open_round(party: Party, dice: Dice, events: list[Event]) -> PartyStep:
    players = [Player(p.seat, p.score, is_in=not p.is_away, silent=p.silent) for p in party.players]
    entrants = dict.fromkeys([*party.entrants, *(p.seat for p in players if p.is_in)])
    party = replace(
        party, players=tuple(players), entrants=tuple(entrants), round=party.round + 1, rolls=()
    )
    return _roll(party, dice, events)


def go_on_if_all_have_chosen(party: Party, dice: Dice, events: list[Event]) -> PartyStep:
    if any(player.is_in and not player.choice for player in party.players):
        return Step(party, events)
    return go_on(party, dice, events)


def go_on(party: Party, dice: Dice, events: list[Event]) -> PartyStep:
    """Carries out the choices. Silence holds."""
    total, still_in = party.turn_total, party.still_in
    held = tuple(player.seat for player in still_in if player.choice == "hold")
    silent = tuple(player.seat for player in still_in if not player.choice)
    players = tuple(_after_choosing(player, party) for player in party.players)
    party = settle_kick(replace(party, players=players))
    away = tuple(p.seat for p in party.players if p.is_away and p.seat in silent)
    events = [
        *events,
        *[Held(held, total)] * bool(held),
        *[Held(silent, total, in_silence=True)] * bool(silent),
        *[SitOut(away)] * bool(away),
    ]
    return _roll(party, dice, events) if party.still_in else _end_round(party, dice, events)


def settle_kick(party: Party, *, by_a_kick: bool = False) -> Party:
    """As the last rival goes: either the one who remains is past the kicked score, or never is."""
    if not party.is_unopposed:
        return party
    score = max(map(party.score_by_holding, party.contenders), default=0)
    is_past = not by_a_kick and score > (party.kicked_score or 0)
    return replace(party, kicked_score=None if is_past else OUT_OF_REACH)


def _after_choosing(player: Player, party: Party) -> Player:
    if not player.is_in:
        return player
    if player.choice == "roll":
        return replace(player, choice=None)
    # Silence at a round's first choice puts them out of it, and so is silence for all of it.
    silent = player.silent + (not player.choice and party.is_first_choice)
    return Player(player.seat, player.score + party.turn_total, silent=silent)


def _roll(party: Party, dice: Dice, events: list[Event]) -> PartyStep:
    face = dice.roll(SIDES)
    events = [*events, Rolled(face, opens_round=not party.rolls)]
    party = replace(party, dice_rolled=party.dice_rolled + 1)
    if face > 1:
        return Step(replace(party, rolls=(*party.rolls, face)), events, moves_on=True)
    if party.rolls:
        events.append(Busted(tuple(player.seat for player in party.still_in), party.turn_total))
    return _end_round(party, dice, events)


def _end_round(party: Party, dice: Dice, events: list[Event]) -> PartyStep:
    leaders, is_reached = party.leaders, party.is_target_reached
    if not party.is_unopposed and leaders[0].score >= (party.kicked_score or 0):
        party = replace(party, kicked_score=None)
    if is_reached and party.is_unopposed:
        return end(party, "unseating", events)
    if is_reached and (len(leaders) == 1 or party.extra_rounds == EXTRA_ROUNDS):
        return _win(party, leaders, events)
    if all(player.is_away for player in party.players):
        return end(party, "deserted", events)
    if is_reached:
        events = [*events, Tied(tuple(leader.seat for leader in leaders), leaders[0].score)]
    extra_rounds = party.extra_rounds + 1 if is_reached else 0
    return open_round(replace(party, extra_rounds=extra_rounds), dice, events)


def _win(party: Party, leaders: list[Player], events: list[Event]) -> PartyStep:
    winners = tuple(leader.seat for leader in leaders)
    has_rivals = len(party.entrants) > 1
    tallies = [
        Tally(seat, played=1, won=int(won := seat in winners), contested=int(won and has_rivals))
        for seat in party.entrants
    ]
    return replace(end(replace(party, winners=winners), "won", events), tallies=tallies)


def end(party: Party, ending: Ending, events: list[Event]) -> PartyStep:
    return Step(party.end(ending), [*events, Ended(ending)], moves_on=True)
