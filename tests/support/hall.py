"""The real bot in a simcord server, with people who type and press buttons."""

import pickle
import re
from contextlib import AsyncExitStack

import discord
import pytest
from simcord import interactions
from simcord.backend import serializers
from simcord.builders import ChannelHandle

from benchmarks.standin.exchange import plain, walk
from bot.app.client import Dicehall
from bot.app.config import Config
from bot.engine.request import Request
from bot.engine.settings import Settings
from bot.engine.store import GameStore, StoredGame
from bot.engine.transaction import TransactionBuilder
from bot.games.craps import CRAPS
from bot.games.craps.actions import PlaceBet
from bot.text.names import escape, one_line
from cogs.common.cards.components import FORM_FIELD
from data import games
from data.games import Address, Person
from data.store import open_store
from tests.support.language import words_in

TICK = 2
on_both_back_ends = pytest.mark.parametrize(
    "hall_location", ["sqlite_path", "postgres_url"], ids=["sqlite", "postgres"], indirect=True
)


class Shown:
    """One message as it stood when it was read."""

    def __init__(self, env, message, private=False):
        self._env = env
        self.message = message
        self.id = message.id
        self.private = private
        self.attachments = message.attachments
        top = [each if isinstance(each, dict) else each.to_dict() for each in message.components]
        self.components = list(walk({"components": top}))
        self.texts = [item["content"] for item in self.components if "content" in item]
        self.raw = "\n".join(filter(None, [message.content, *self.texts]))
        self.mentioned = re.findall(r"</([a-z ]+):\d+>", self.raw)
        self.text = plain(self.raw)
        self.alt_texts = [
            picture["description"] for item in self.components for picture in item.get("items", ())
        ]
        self.rows = [row["components"] for row in self.components if row["type"] == 1]
        items = [item for row in self.rows for item in row]
        self.buttons = {item["label"]: item for item in items if "label" in item}
        self.enabled = [label for label, item in self.buttons.items() if not item.get("disabled")]
        self.menus = {
            item["custom_id"]: {option["label"]: option for option in item["options"]}
            for item in items
            if "options" in item
        }
        self.pinged = env.backend.get_message(_channel_id(message), message.id).mention_user_ids
        self.silent = bool(int(getattr(message.flags, "value", message.flags)) & 1 << 12)
        self.then = []  # Follow-ups.

    @property
    def file(self):
        return self._env.backend.cdn.get(self.attachments[0].url)

    @property
    def dice_hash(self):
        """The first digits, which only an ending names."""
        [named] = re.findall(r"\b[0-9a-f]{12}\b", self.text)
        return named

    @property
    def dice(self):
        return [int(face) for face in re.findall(r"<:die(\d):", self.text)]

    @property
    def bars(self):
        """Each one's steps: b is banked, r at risk and e empty."""
        rows = (re.findall(r"<:bar(\w\w):", line) for line in self.text.splitlines())
        return ["".join(row) for row in rows if row]

    def refuses(self, words):
        return self.private and words in self.text

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.enabled}>"


async def in_this_process(job, *arguments):
    """A worker's own is slow to start, and would refuse to replay scripted dice."""
    job, arguments = pickle.loads(pickle.dumps((job, arguments)))
    return pickle.loads(pickle.dumps(job(*arguments)))


def _channel_id(message):
    return getattr(message, "channel_id", None) or message.channel.id


class Player:
    def __init__(self, hall, actor, channel):
        self._hall = hall
        self.actor = actor
        self.channel = channel  # None in the bot's DMs.
        self.id = actor.id

    def at(self, channel):
        return Player(self._hall, self.actor, channel)

    def speaks(self, locale):
        self._hall.locales[self.id] = locale
        return self

    async def type(self, command, **options):
        options = {name: getattr(value, "actor", value) for name, value in options.items()}
        self._hall.own_words |= words_in(escape(options.get("phrase", "")))
        where = [self.channel] if self.channel else []
        return self._read(await self.actor.slash(*where, command, **options))

    async def press(self, shown, label):
        """`Hold` also finds `Hold 14`."""
        label = (
            label
            if label in shown.buttons
            else next(b for b in shown.buttons if b.startswith(label))
        )
        custom_id = shown.buttons[label]["custom_id"]
        answer = self._read(await self.actor.click(shown.message, custom_id=custom_id))
        if answer or any(post.id == shown.id for post in self._hall.posts(self.channel)):
            return answer
        return self._hall.posts(self.channel)[-1]  # The board has moved down.

    async def choose(self, shown, label):
        [(menu, value)] = [(id_, m[label]["value"]) for id_, m in shown.menus.items() if label in m]
        return self._read(await self.actor.select(shown.message, [value], custom_id=menu))

    async def fill_in(self, shown, label, text):
        """Presses a button that opens a form, and sends that."""
        custom_id = shown.buttons[label]["custom_id"]
        form = await self.actor.click(shown.message, custom_id=custom_id)
        return self._read(await self.actor.submit_modal(form, {FORM_FIELD: text}))

    async def full_panel(self):
        panel = await self.type("craps panel")
        newcomers = [label for label, b in panel.buttons.items() if ":full:" in b["custom_id"]]
        return await self.press(panel, *newcomers) if newcomers else panel

    async def suggestions(self, command, option, typed):
        choices = await self.actor.autocomplete(self.channel, command, option, typed)
        return [choice["value"] for choice in choices]

    def _read(self, result):
        messages = [message for message in (result.response, *result.followups) if message]
        if not messages:
            return None
        first, *rest = (Shown(self._hall.env, m, m.ephemeral) for m in messages)
        first.then = rest
        return first


class Hall:
    def __init__(self, location, dice):
        self.location = location
        self.dice = dice
        self.config = Config(flood_limit=0, shard_count=1)
        self.own_words = {"TestBot"}  # Of names and phrases, which no language changes.
        self.locales = {}  # By the id of a user, or of a Community server.
        self._names = {}
        self._to_next_tick = TICK
        self._store = AsyncExitStack()

    async def new_bot(self):
        self.db = await self._store.enter_async_context(open_store(self.location, now=self._now))
        self.bot = Dicehall(self.db, self.config)
        self.bot.coach_worker.run = self.bot.picture_worker.run = in_this_process
        return self.bot

    def _now(self):
        return self.env.now().timestamp()

    def patch_locales(self, monkeypatch):
        """simcord has only English speakers, and no Community servers."""

        def interaction(backend, plain=interactions.base_payload, **fields):
            record, payload = plain(backend, **fields)
            payload["locale"] = self.locales.get(fields["user_id"], "en-US")
            if fields["guild_id"] in self.locales:
                payload["guild_locale"] = self.locales[fields["guild_id"]]
            return record, payload

        def server(backend, guild, plain=serializers.guild_create_payload):
            community = {"features": ["COMMUNITY"], "preferred_locale": self.locales.get(guild.id)}
            return plain(backend, guild) | (community if guild.id in self.locales else {})

        monkeypatch.setattr(interactions, "base_payload", interaction)
        monkeypatch.setattr(serializers, "guild_create_payload", server)

    async def become_community(self, locale):
        self.locales[self.guild.id] = locale
        await self.restart()

    async def furnish(self, env):
        self.env = env
        self.guild = env.create_guild("Dicehall")
        self.channel = self.guild.create_text_channel("dice")
        self.other_channel = self.guild.create_text_channel("more-dice")
        self.jeff, self.ann, self.bob = map(self.member, ("Jeff", "Ann", "Bob"))
        self.mod = self.member("Mo", manage_messages=True)
        self.admin = self.member("Ada", manage_guild=True)
        await env.settle()

    def member(self, name, nick=None, **permissions):
        self.own_words |= words_in(f"{name} {escape(nick or '')} {one_line(nick or '')}")
        self.own_words |= words_in((nick or name)[:1])  # On their chips.
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        actor = self.guild.add_member(self.env.create_user(name), roles=roles, nick=nick)
        self._names[actor.id] = nick or name
        return Player(self, actor, self.channel)

    def name_of(self, player):
        return self._names[player.id]

    def in_dm(self, player):
        return Player(self, player.actor.user, None)

    def in_another_server(self, player):
        guild = self.env.create_guild("Elsewhere")
        return Player(self, guild.add_member(player.actor.user), guild.create_text_channel("dice"))

    def thread(self, parent=None, **fields):
        parent_id = (parent or self.channel).id
        thread = self.env.backend.create_thread(parent_id, "side", self.jeff.id, **fields)
        return ChannelHandle(self.env, self.guild, thread)

    def posts(self, channel=None):
        """What everyone in the channel can see."""
        history = (channel or self.channel).history(viewer=self.admin.actor)
        return [Shown(self.env, message) for message in history if not message.flags.ephemeral]

    async def running_hash(self, game):
        """The first digits, as an ending will name them."""
        return (await self.game(game)).seed_hash[:12]

    def board(self, channel=None):
        """The one message with live buttons, besides old results' Review."""
        [live] = [post for post in self.posts(channel) if {*post.enabled} - {"Review"}]
        return live

    async def post(self, item, channel=None):
        """A message of the bot's with one button or menu, as any version might have posted it."""
        with self.as_the_bot():
            view = discord.ui.View().add_item(item)
            view.stop()
            await self.bot.get_channel((channel or self.channel).id).send("An old board", view=view)
        return self.posts(channel)[-1]

    async def press_id(self, player, custom_id, value=None):
        """A button or a menu's value, on a message of the bot's in that player's channel."""
        item = discord.ui.Button(label="Go", custom_id=custom_id)
        if value:
            options = [discord.SelectOption(label="Go", value=value)]
            item = discord.ui.Select(custom_id=custom_id, options=options)
        old = await self.post(item, player.channel)
        return await (player.choose if value else player.press)(old, "Go")

    def fail_deletes(self, times=1):
        """Leaves an old board in the channel. Its token and the channel are each tried."""
        for path in ("/webhooks/*", "/channels/*"):
            self.env.inject_error("DELETE", path, status=403, code=0, times=times)

    def recover(self):
        """Ends every fault that was injected."""
        self.env.backend.faults.clear()

    def pings_sent(self):
        """Whom each request so far has let a mention reach."""
        bodies = [each.json for each in self.env.http_requests if isinstance(each.json, dict)]
        allowed = [(body.get("data") or body).get("allowed_mentions", {}) for body in bodies]
        assert not any(each.get("parse") for each in allowed)
        return [int(user) for each in allowed for user in each.get("users", ())]

    def attempts_to_post(self):
        return sum(
            request.method == "POST" and request.path.startswith("/channels/")
            for request in self.env.http_requests
        )

    async def wait(self, seconds, every_tick=False):
        """A tick is slow to simulate, so usually only a wait's last seconds have any."""
        if not every_tick and seconds > 2 * TICK:
            await self.env.advance_time(seconds - 2 * TICK)
            seconds, self._to_next_tick = 2 * TICK, 0
        while self._to_next_tick <= seconds:
            await self.env.advance_time(self._to_next_tick)
            seconds, self._to_next_tick = seconds - self._to_next_tick, TICK
            with self.as_the_bot():
                self.bot.spawn(self.bot.cogs["Timers"].tick())
            await self.env.settle()
        await self.env.advance_time(seconds)
        self._to_next_tick -= seconds

    def as_the_bot(self):
        """Code in here sees the simulated clock, and its timers are simulated too."""
        return self.env._bot_scope()

    async def stop(self):
        await self.env.settle()
        await self.bot.engine.behind.flush()
        await self.close()

    async def start(self):
        await self.env.restart_bot(await self.new_bot())
        await self.env.settle()

    async def restart(self, down_for=0):
        await self.stop()
        await self.env.advance_time(down_for)
        await self.start()

    async def cut_log_short(self, game):
        """As a restore did up to release 1.1.0: the running game goes on in another log."""
        view = await self.game(game)
        current = StoredGame.decode(game, await games.load(self.db, view.row.id))
        with self.as_the_bot():
            builder = TransactionBuilder(game, current, Settings(), self.bot.clock.now())
        builder.finish()
        await GameStore(self.db, {}).commit(view.row, builder.build(), builder.statements)
        await self.restart(down_for=1)

    async def game(self, game, channel=None):
        """The channel's latest of that kind."""
        views = await self.bot.places.views((channel or self.channel).id, fresh=True)
        return max((v for v in views if v.row.game == game.name), key=lambda view: view.row.id)

    async def close(self):
        await self._store.aclose()

    async def pig(self, *players, **options):
        """A game that these players have joined, with the first to roll."""
        board = await players[0].type("pig start", **options)
        for player in players[1:]:
            board = await player.type("pig join")
        return board

    async def party(self, *players, first=5, **options):
        """A party that these players have started, on this face."""
        board = await players[0].type("pig party", **options)
        for player in players[1:]:
            board = await player.type("pig join")
        self.dice.script(first)
        return await players[0].press(board, "Start")

    async def bank(self, player, *faces):
        self.dice.script(*faces)
        for _ in faces:
            await player.type("pig roll")
        return await player.type("hold")

    async def roll(self, player, face):
        self.dice.script(face)
        return await player.type("pig roll")

    async def race(self, player):
        """Rolls sixes until they win."""
        answer = None
        while not answer or "Roll" in answer.buttons:
            self.dice.script(6, 6)
            answer = await player.type("pig roll")
            self.dice.waiting.clear()
        return answer

    async def come_out(self, player, total):
        self.dice.totals(total)
        return await player.type("craps comeout")

    async def shoot(self, player, total):
        self.dice.totals(total)
        return await player.type("craps roll")

    async def bet_directly(self, players, names, amount):
        """Straight on the engine, since hundreds of commands are slow to simulate."""
        table = Address(self.channel.id, CRAPS.name, self.guild.id)
        for player in players:
            request = Request(table, Person(player.id, self._names[player.id]))
            for name in names:
                with self.as_the_bot():
                    await self.bot.places.play(CRAPS, request, PlaceBet(name, amount))

    async def dump(self):
        """Everything in the database, as text."""
        async with self.db.session(write=False) as session:
            tables = await session.columns()
            return {table: str(await session.fetch(f"SELECT * FROM {table}")) for table in tables}
