"""Random failures, hangs, reorderings and kills, thrown at the board tasks of one busy channel."""

import asyncio
import contextlib
import random
from collections import Counter

import pytest

from bot.app.client import Dicehall
from bot.app.config import Config
from bot.engine.clock import Clock
from bot.engine.pipeline import Pipeline
from bot.engine.request import Request
from bot.engine.view import Moment
from bot.games.craps import actions as craps
from bot.games.party import actions as party
from bot.games.pig import PIG
from bot.games.pig import actions as pig
from cogs.common.base.router import Router
from cogs.common.live.unseen_moves import LastMoveUnseen
from cogs.craps.cog import CrapsCog
from cogs.party.cog import PartyCog
from cogs.pig.cog import PigCog
from cogs.timers import Timers
from data.games import Address, Person
from data.store import open_store
from tests.support.engine import REALM
from tests.support.unruly_discord import CHANNEL, UnrulyDiscord, refusal

STEPS = 900
TURN_SECONDS = 15


class Storm:
    def __init__(self, db, seed):
        self.db, self.random, self.now = db, random.Random(seed), 1_800_000_000.0
        self.discord = UnrulyDiscord(lambda: self.now)
        self.met, self.faults = Counter(), []
        self.known_ids = set()  # Of the boards whose ids were ever stored.
        self._queries, self._unsynced, self._one_query = 0, [], asyncio.Lock()
        self._fetch, self._commit = db.fetch, db.commit
        db.fetch, db.commit = self.fetch, self.commit

    async def fetch(self, *query):
        return await self._counted(self._fetch(*query))

    async def commit(self, transaction, synced=True):
        if not synced:  # A kill can come first.
            self._unsynced.append(turn := asyncio.Event())
            await turn.wait()
            saved = (each for each in transaction if each.sql.startswith("UPDATE places"))
            self.known_ids |= {each.parameters[1] for each in saved}
        await self._counted(self._commit(transaction, synced=False))

    async def _counted(self, query):
        self._queries += 1
        try:
            async with self._one_query:  # Or the threads' timing would decide their order.
                return await query
        finally:
            self._queries -= 1

    async def settle(self, *, stores=True):
        quiet = 0
        while quiet < 8:
            while stores and self._unsynced:
                self._unsynced.pop().set()
                quiet = 0
            await asyncio.sleep(0.0001 if self._queries else 0)
            quiet = 0 if self._queries else quiet + 1

    async def start(self):
        self.bot = bot = Dicehall(self.db, Config(shard_count=1), Clock(lambda: self.now))
        bot.clock.connected(0)
        bot.get_guild, bot.get_partial_messageable = bool, self.discord.channel
        bot.send_queue.slot = lambda _: contextlib.nullcontext()
        bot.backups.update_file = bot.backups.tend = lambda: asyncio.sleep(0)
        bot.engine.outbox.handlers |= dict.fromkeys(("rate", "judge"), lambda _: asyncio.sleep(0))
        for cog in (PigCog, PartyCog, CrapsCog):
            await bot.add_cog(cog(bot))
        self.timers, self.router = Timers(bot), Router(bot)
        self.cogs = {cog.game.name: cog for cog in bot.cogs.values()}

    async def kill(self):
        for task in asyncio.all_tasks() - self.outside:
            task.cancel()
        self._unsynced.clear()
        await self.settle(stores=False)
        await self.start()

    def tick(self):
        self.now += 2
        self.bot.spawn(self.timers.tick())

    def send(self, kind, user_id, action, moment=None, pressed=None):
        interaction = self.discord.interaction(self.bot, user_id, pressed)

        async def play():
            try:
                await self.cogs[kind].play(interaction, action, moment)
            except LastMoveUnseen as error:
                await self.router.explain(interaction, error)

        self.bot.spawn(play())

    async def open_games(self):
        await self.db.commit([])
        address = Address(CHANNEL, PIG.name, REALM)
        for one, other in ((1, 2), (3, 4)):
            request = Request(address, Person(one, f"P{one}"), guest=Person(other, f"P{other}"))
            await self.bot.places.play(PIG, request, pig.StartMatch(7, 12))
        for user_id, action in ((5, party.Open(1000)), (6, party.Join()), (5, party.Start())):
            self.send("party", user_id, action)
            await self.calm(1)
        self.send("craps", 7, craps.ComeOut())

    async def move(self):
        view = self.random.choice(await self.bot.places.views(CHANNEL))
        row, user_id = view.row, self.random.choice([*view.roster.values()]).id
        moment, choice = Moment(row.log_id), self.random.choice(["roll", "roll", "hold"])
        if row.game == "pig":
            action = pig.Roll() if choice == "roll" else pig.Hold()
        elif row.game == "party":
            action = party.Choose(choice, view.state.dice_rolled)
        else:
            user_id = self.random.choice([7, 8])
            action = craps.Roll() if view.state.point else craps.ComeOut()
            action = action if choice == "roll" else craps.PlaceBet("field", 1)
        boards = self.boards_of(view) if self.random.random() < 0.6 else []
        self.send(row.game, user_id, action, moment, self.random.choice(boards or [None]))

    def meddle(self):
        request = self.random.choice(self.discord.pending)
        fate = self.random.choices(["lands", "is answered", "fails", "is cut off"], [4, 8, 2, 1])[0]
        self.met[fate] += 1
        if fate != "fails":
            request.land()
        if fate != "lands":
            self.discord.pending.remove(request)
            trouble = ConnectionResetError() if request.has_landed else refusal(503)
            request.end(request.result if fate == "is answered" else trouble)

    async def blow(self):
        for _ in range(STEPS):
            [event] = self.random.choices(
                ["move", "meddle", "tick", "chat", "kill"], [20, 66, 10, 3, 1]
            )
            self.met[event] += 1
            if event == "move":
                await self.move()
            elif event == "meddle" and self.discord.pending:
                self.meddle()
            elif event == "tick":
                self.tick()
            elif event == "chat":
                self.discord.last_message_id = next(self.discord.ids)
            elif event == "kill":
                await self.kill()
            await self.settle(stores=self.random.random() < 0.8)

    async def calm(self, ticks):
        for _ in range(ticks):
            self.tick()
            await self.settle()
            while self.discord.pending:
                (request := self.discord.pending.pop(0)).land()
                request.end(request.result)
                await self.settle()

    def boards_of(self, view):
        def is_its_own(button):
            names_it = any(part in self.logs[view.row.id] for part in button.split(":"))
            return names_it and not button.startswith("craps:review")  # A keepsake has that too.

        self.logs.setdefault(view.row.id, {str(view.row.id)}).add(str(view.row.log_id))
        public = (each for each in self.discord.messages.values() if not each.is_private)
        return [message for message in public if any(map(is_its_own, message.buttons))]

    def watch_the_clocks(self, monkeypatch):
        apply = Pipeline._apply

        async def watched(pipeline, action, asked_by=None, *rest):
            view = pipeline._current.view
            row = view.row
            if action == pipeline._game.timeout and row.on_the_clock:
                self.met["timeout"] += 1
                turn = view.state.dice_rolled if row.game == "party" else row.turn
                seen = self.discord.first_seen.items()
                since = min(
                    (at for id_, at in seen if id_.endswith(f":{row.log_id}:{turn}")),
                    default=self.now,
                )
                if self.now - since < row.allowance - 0.1:
                    self.faults.append(f"{row} ran out after {self.now - since} s on show")
            step = await apply(pipeline, action, asked_by, *rest)
            after = pipeline._current.view.row
            self.logs.setdefault(after.id, set()).add(str(after.log_id))
            return step

        self.logs = {}
        monkeypatch.setattr(Pipeline, "_apply", watched)


@contextlib.asynccontextmanager
async def brewing(path, seed, monkeypatch):
    async with open_store(path) as db:
        async with db.session(write=True) as session:
            settings = f'{{"turn_seconds": {TURN_SECONDS}, "starting_credits": 1000}}'
            await session.fetch("INSERT INTO realms VALUES (?, ?, 0, NULL, 0)", REALM, settings)
        storm = Storm(db, seed)
        storm.outside = asyncio.all_tasks()
        storm.watch_the_clocks(monkeypatch)
        await storm.start()
        yield storm
        await storm.kill()


async def test_a_hold_whose_answer_hangs_and_then_fails_does_not_stop_the_clock_for_good(
    sqlite_path, dice, monkeypatch
):
    async with brewing(sqlite_path, 0, monkeypatch) as storm:
        dice.script(6, 2, 5)
        request = Request(Address(CHANNEL, PIG.name, REALM), Person(1, "P1"), guest=Person(2, "P2"))
        view = (await storm.bot.places.play(PIG, request, pig.StartMatch(1, 100))).after
        user_id, moment = view.roster[view.state.current.seat].id, Moment(view.row.log_id)
        storm.send("pig", user_id, pig.Roll(), moment)
        await storm.calm(1)
        storm.send("pig", user_id, pig.Hold(), moment, *storm.boards_of(view))
        for _ in range(7):
            await storm.settle()
            storm.tick()
        assert not storm.met["timeout"]
        await storm.calm(10)
        assert storm.met["timeout"] == 1 and storm.faults == []


@pytest.mark.parametrize("seed", range(6))
async def test_each_game_ends_up_with_one_true_board_and_no_clock_runs_unseen(
    seed, sqlite_path, dice, monkeypatch, caplog
):
    async with brewing(sqlite_path, seed, monkeypatch) as storm:
        await storm.open_games()
        await storm.blow()
        await storm.calm(70)
        for view in await storm.bot.places.views(CHANNEL, fresh=True):
            # An answer's message cannot be found again if its id never reached the disk.
            boards = [m for m in storm.boards_of(view) if m.id in storm.known_ids or not m.by_token]
            looked = await storm.bot.engine.look(view.row)
            true = storm.cogs[view.row.game].presenter.board(looked, True)
            buttons = [button.custom_id.write() for row in true.rows for button in row]
            assert [board.buttons for board in boards] == [buttons], view.row
            if looked.after.is_running and looked.after.row.on_the_clock:
                assert storm.bot.engine.turn_clocks.started_at(looked.after.row), view.row
            assert [*filter(None, true.text(0))][-1][0].render(true.language) in boards[0].text
    assert storm.faults == [] and not [r for r in caplog.records if r.levelname == "ERROR"]
    assert min(storm.met[each] for each in ("timeout", "kill", "fails", "is cut off")) >= 2
