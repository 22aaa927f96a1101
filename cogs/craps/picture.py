"""Answers `/craps table`. The picture is a message of its own, so the board's edits stay small."""

import logging

from cachetools import TTLCache

from bot.engine.view import View
from bot.games.craps import CRAPS
from bot.games.craps.remedies import Remedy
from bot.games.craps.rules import NO_TABLE
from bot.games.craps.state import Craps
from bot.games.refusal import Refused
from bot.pictures import felt, jobs
from bot.text.markup import bold, dotted, labelled, lines, sentences, small
from bot.text.messages import Text, concat, join, say
from bot.workers.turns import Turns
from cogs.common.cards.card import Card
from cogs.common.cards.people import drawable_names, names_in, unescaped_names
from cogs.common.cards.upload import Upload
from cogs.common.interactions.reply import Interaction, reply_to
from cogs.craps.board import FELT
from cogs.craps.story import CrapsOutcome, bets_of, point_is
from cogs.craps.top_ups import CrapsGameCog

BETS_DESCRIBED = 6
REPEAT_SECONDS = 60
UNCHANGED = say("Nothing has changed since the table was shown a moment ago, so only you see this.")

log = logging.getLogger(__name__)


class TablePictures:
    def __init__(self, cog: CrapsGameCog) -> None:
        self._cog = cog
        self._turns = Turns(at_once=1, most_people=32)
        # By each table's id and version.
        self._posted: TTLCache[tuple[int, int], bool] = TTLCache(
            1024, REPEAT_SECONDS, cog.bot.clock.now
        )

    async def show(self, interaction: Interaction) -> None:
        cog = self._cog
        outcome = await cog.act(interaction, None)
        row = outcome.after.row
        if not (row.id or outcome.refusal):
            raise Refused(NO_TABLE, Remedy.OPEN_A_TABLE)
        if outcome.refusal:
            await cog.present(interaction, outcome)
            return
        is_repeat = (row.id, row.version) in self._posted
        self._posted.setdefault((row.id, row.version), True)
        if outcome.after.is_running:
            is_sent = await self._send(interaction, outcome, private=is_repeat)
            if not (is_sent or is_repeat):
                self._posted.pop((row.id, row.version), None)
            if not outcome.caught_up:  # Play may have gone on while the picture was drawn.
                outcome = await cog.act(interaction, None)
        if is_repeat and not outcome.refusal:
            await (await cog.boards.answer(interaction, outcome, None)).refuse(UNCHANGED)
        else:
            await cog.present(interaction, outcome)

    async def _send(
        self, interaction: Interaction, outcome: CrapsOutcome, *, private: bool
    ) -> bool:
        reply, current = reply_to(interaction), outcome.after
        public = await self._cog.public_language(interaction, current.row.language)
        language, names = reply.language_of(public, private=private), drawable_names(current.roster)
        await reply.defer(private=private)
        try:
            async with self._turns.take(interaction.user.id):
                worker = self._cog.bot.picture_worker
                drawn = await worker.run(jobs.draw_layout, current.state, names, language)
        except Refused as refusal:
            await reply.tell(sentences(say("There is no picture this time."), refusal.explain({})))
        except Exception:  # The board matters more than its picture.
            log.exception("Could not draw the layout")
        else:
            card = picture_card(current, *drawn).public_in(language)
            return bool(await reply.send(card, private=private))
        return False


def picture_card(current: View[Craps], png: bytes, has_sums: bool) -> Card:
    """The key is in the text, since the picture has no room and its font lacks many letters."""
    table, name, plain = current.state, names_in(current.roster), unescaped_names(current.roster)
    initials = felt.initials(table, drawable_names(current.roster))
    bets = [labelled(plain[seat], bets_of(table, seat, BETS_DESCRIBED)) for seat in initials]
    about = say("The Craps layout with everyone's chips.")
    alt_text = sentences(about, point_is(table), *[concat(join("; ", bets), ".")] * bool(bets))
    text: list[Text] = [point_is(table)]
    if key := [concat(bold(letter), "\xa0", name(seat)) for seat, letter in initials.items()]:
        text.append(say("Whose chips: {key}", key=dotted(*key)))
    if any(wager.bet.behind for wager in table.wagers):
        text.append(small(say("A chip with a plus is the odds behind the bet before it.")))
    if has_sums:
        text.append(small(say("A grey chip is the sum of several people's bets in that box.")))
    return Card(lines(*text), CRAPS.title, FELT, upload=Upload("table.png", png, alt_text))
