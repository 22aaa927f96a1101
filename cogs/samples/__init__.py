"""The largest form of every kind of message, for `dicehall doctor` to put to Discord.

They are made by playing on the bot that is given, so that has to have a scratch database.
"""

from typing import Any, NamedTuple

from discord import ui
from msgspec.structs import replace

from bot.app.client import Dicehall
from bot.text.catalogues import all_languages
from bot.text.languages import Language
from cogs.common.cards.card import Card
from cogs.common.cards.fitting import length
from cogs.common.cards.links import CommandIds
from cogs.samples import community, craps, party, pig, tournaments
from cogs.samples.stage import Stage


class Sample(NamedTuple):
    kind: str
    card: Card
    language: Language
    commands: CommandIds

    def arguments(self, *, editing: bool) -> dict[str, Any]:
        quiet = replace(self.card, language=self.language, notifies=False, ping=())
        return quiet.arguments(self.language, self.commands, editing=editing)

    @property
    def size(self) -> int:
        arguments = self.arguments(editing=False)
        items = arguments["view"].walk_children() if "view" in arguments else ()
        texts = [item.content for item in items if isinstance(item, ui.TextDisplay)]
        return length("".join(texts) or arguments["content"])


async def largest(bot: Dicehall) -> list[Sample]:
    """Each in the language in which it is longest. The first is a plain note."""
    stage = Stage(bot)
    await stage.set_up()
    stage.show("Note", community.NOTE)
    for game, scenes in {"pig": pig, "party": party, "craps": craps}.items():
        if game not in bot.not_hosted:
            await scenes.play(stage)
    await tournaments.play(stage)
    await community.play(stage)

    def longest(kind: str, cards: list[Card]) -> Sample:
        forms = (
            Sample(kind, card, language, bot.command_ids)
            for card in cards
            for language in all_languages()
        )
        return max(forms, key=lambda sample: sample.size)

    return [longest(kind, cards) for kind, cards in stage.cards.items()]
