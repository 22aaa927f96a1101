"""Takes a command that names no game to the one here that it fits. If several do, it asks."""

from typing import TypeAlias

from bot.engine.view import Moment
from bot.games.pig.remedies import Remedy
from bot.games.pig.rules import NO_GAME
from bot.games.refusal import Refused
from bot.places import lookup
from bot.places.lookup import Views
from bot.text.messages import say
from cogs.common.base import which_game
from cogs.common.base.cog import channel_of, is_moderator, require_moderator
from cogs.common.base.seated_cog import AnySeatedGameCog
from cogs.common.base.which_game import ChosenGame, Verb
from cogs.common.cards.card import Card
from cogs.common.cards.people import person
from cogs.common.interactions.reply import Interaction, reply_to
from data.games import Person

Family: TypeAlias = dict[str, AnySeatedGameCog]

ONLY_MATCHES = say("Only matches are running here, and nobody can join a match.")
NOT_THEIRS = say("You are in none of the games that are running here.")
NOT_SEATED = say("That player is in none of the games that are running here.")


class Routing:
    def __init__(self, pig: AnySeatedGameCog) -> None:
        self._pig = pig
        self._places = pig.bot.places

    async def route(
        self, interaction: Interaction, verb: Verb, player: Person | None = None
    ) -> None:
        """`player` is whom a kick is for."""
        if verb == "kick":
            require_moderator(interaction)
        family = self._pig.family()
        views = await self._fitting(interaction, verb, family, player or person(interaction.user))
        if len(views) > 1:
            await which_game.ask_for(interaction, verb, views, player and player.id)
        elif views:
            drawn_for = which_game.moment_of(interaction, views[0])
            await _carry_out(family[views[0].row.game], interaction, verb, drawn_for, player)
        else:
            if not player:
                await which_game.point_to_their_thread(interaction)
            why_not = Refused(NOT_SEATED) if player else Refused(NOT_THEIRS, Remedy.START)
            cog = await self.open_game(interaction, why_not if verb != "rematch" else None)
            await _carry_out(cog, interaction, verb, None, player)

    async def open_game(
        self, interaction: Interaction, among_matches: Refused | None
    ) -> AnySeatedGameCog:
        """Its rules would say that no game is running, which is not so if there are matches."""
        cog = await self._pig.in_charge(interaction)
        is_open = (await cog.view(interaction)).is_running
        running = await lookup.running(self._places, channel_of(interaction), self._pig.family())
        if among_matches and running and not is_open:
            raise among_matches
        return cog

    async def press(self, interaction: Interaction, chosen: ChosenGame) -> None:
        cog = self._pig.family()[chosen.game]
        view = await cog.view(interaction, chosen.moment)
        if not chosen.still_fits(view):
            await reply_to(interaction).update(Card(which_game.MOVED_ON))
            return
        which_game.confirm(interaction, view)
        moment = Moment(view.row.log_id, chosen.moment.turn)
        await _carry_out(cog, interaction, chosen.verb, moment, view.roster.get(chosen.number))

    async def _fitting(
        self, interaction: Interaction, verb: Verb, family: Family, who: Person
    ) -> Views:
        places, channel_id = self._places, channel_of(interaction)
        if verb in ("roll", "hold"):
            views = await lookup.to_move_in(places, channel_id, family, who)
            holds = {name: cog.seat_actions.hold for name, cog in family.items()}
            return await lookup.accepting(places, views, who, holds) if verb == "hold" else views
        here = [
            view for view in await places.views(channel_id, fresh=True) if view.row.game in family
        ]
        running = [view for view in here if view.is_running]
        seated = lookup.seated(places, running, who.id)
        if verb == "stop" and is_moderator(interaction):
            return running
        if verb == "board":
            return seated or running or lookup.last_for(places, here, who.id)
        return _to_play_again(here, family, who) if verb == "rematch" else seated


def _to_play_again(here: Views, family: Family, who: Person) -> Views:
    """A match of theirs that is between games, or else their last game, or the channel's."""
    games = {view.row.id: family[view.row.game].game for view in here}
    matches = [view for view in here if games[view.row.id].is_match(view.state)]
    open_game = lookup.latest([view for view in here if view not in matches])[:1]
    theirs = [view for view in matches + open_game if view.seat_of(who.id) is not None]
    if between := [view for view in theirs if games[view.row.id].is_between_hands(view.state)]:
        return between
    latest = lookup.latest(theirs or open_game)
    return [view for view in latest if not view.is_running] or latest[:1]


async def _carry_out(
    cog: AnySeatedGameCog,
    interaction: Interaction,
    verb: Verb,
    drawn_for: Moment | None,
    player: Person | None,
) -> None:
    match verb:
        case "roll":
            await cog.play(interaction, cog.roll_action, drawn_for)
        case "hold":
            await cog.play(interaction, cog.seat_actions.hold, drawn_for)
        case "leave":
            await cog.play(interaction, cog.seat_actions.leave, drawn_for)
        case "stop":
            await cog.present(interaction, await cog.stop_game(interaction, drawn_for))
        case "kick":
            if not (player and player.id):
                raise Refused(NOT_SEATED)
            await cog.unseat(interaction, player, drawn_for)
        case "board":
            outcome = await cog.act(interaction, None, drawn_for)
            if not (outcome.after.row.id or outcome.refusal):
                raise Refused(NO_GAME, Remedy.START)
            await cog.present(interaction, outcome)
        case "rematch":
            await cog.play_again(interaction, drawn_for)
