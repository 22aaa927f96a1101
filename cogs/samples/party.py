"""A party's boards, with every seat taken."""

from bot.games.party import PARTY, actions
from cogs.party.place import place_card
from cogs.samples.stage import PEOPLE, Stage

TARGET = 2  # Which any round reaches, so that a few hundred moves end the party.


async def play(stage: Stage) -> None:
    stage.move_to_a_new_channel()
    outcome = await stage.play(PARTY, PEOPLE[0], actions.Open(TARGET))
    for who in PEOPLE[1:]:
        outcome = await stage.play(PARTY, who, actions.Join())
    stage.show_board("A party's lobby", outcome)
    outcome = await stage.play(PARTY, PEOPLE[0], actions.Start())
    stage.show("Place at a party", place_card(outcome, 0, is_moderator=True))
    while not (party := outcome.after.state).ending:
        *others, last = [outcome.after.roster[player.seat] for player in party.still_in]
        for who in others:
            outcome = await stage.play(PARTY, who, actions.Choose("hold"))
        stage.show_board("A party's board", outcome)
        outcome = await stage.play(PARTY, last, actions.Choose("hold"))
    stage.show_board("A party's result", outcome)
