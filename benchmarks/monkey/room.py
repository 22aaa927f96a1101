"""One channel's regulars, and the next thing that one of them does."""

import re
from collections import deque
from collections.abc import Sequence
from random import Random

from benchmarks.crash import MANAGE_EVENTS, MANAGE_MESSAGES, MANAGE_SERVER
from benchmarks.monkey import commands
from benchmarks.monkey.commands import STRANGER, Command
from benchmarks.standin.exchange import Exchange, Message, walk
from benchmarks.standin.payloads import USE_EXTERNAL_APPS, Json, Place
from benchmarks.standin.server import Discord

ODD_NAMES = ("Twin", "Twin", "**@everyone** `_|", "🎲" * 16, "W" * 32, "\u202e<@1>", "Perfect Bot")
ADMIN = MANAGE_SERVER | MANAGE_MESSAGES | MANAGE_EVENTS
KEPT_OUT = 7  # One in so many may take a break, and one may be barred. Or soon nobody would play.


class Room:
    def __init__(
        self, discord: Discord, place: Place, people: Sequence[int], synced: Sequence[Command]
    ) -> None:
        self._discord = discord
        self._place = place
        self._people = people
        self._synced = synced
        # As they were when sent, each with the person whom it answered.
        self._seen: deque[tuple[Message, int]] = deque(maxlen=300)
        self._form: Exchange | None = None

    def note(self, exchange: Exchange) -> None:
        if exchange.prompt and "custom_id" in exchange.prompt:
            self._form = exchange
        self._seen += [(each, _user_of(exchange)) for each in exchange.messages if _controls(each)]

    async def act(self, random: Random) -> tuple[str, Exchange]:
        """With the name of the command, or the kind of button."""
        user_id = random.choice(self._people)
        if form := self._form:
            self._form, user_id = None, _user_of(form)
            name, fields = _submit(random, form)
        elif self._seen and random.random() < 0.55:
            message, user_id = self._message_to_press(random, user_id)
            name, fields = _press(random, message, may_stop=user_id % KEPT_OUT == 0)
        else:
            command = commands.pick(random, self._synced, self._place)
            name = f"/{command.line}"
            people = [id_ for id_ in self._people if id_ % KEPT_OUT == 1 or name != "/admin bar"]
            fields = commands.fill_in(random, command, self._place, people or [STRANGER])
        # The first regular is an admin, and the last may not use a user's install in public.
        allowed = ADMIN if user_id == self._people[0] else 0
        allowed |= USE_EXTERNAL_APPS if user_id != self._people[-1] else 0
        nickname = ODD_NAMES[user_id // 3 % len(ODD_NAMES)] if user_id % 3 == 0 else None
        return name, await self._discord.interact(self._place, user_id, allowed, fields, nickname)

    def _message_to_press(self, random: Random, user_id: int) -> tuple[Message, int]:
        history = self._discord.history
        boards = [m for m in history.of(self._place.channel_id)[-30:] if not m.private]
        boards = [message for message in boards if _controls(message)]
        if boards and random.random() < 0.55:
            message = random.choice(boards[-2:])
            up = re.search(r"P(\d+)'s (turn|roll)", message.text)
            return message, int(up[1]) if up and random.random() < 0.8 else user_id
        age = random.randrange(len(self._seen) if random.random() < 0.25 else 3)
        message, owner = self._seen[max(0, len(self._seen) - 1 - age)]
        if not history.has(message.payload):  # As if it could not be deleted.
            history.meet(message.payload)
        return message, owner if message.private else user_id


def _user_of(exchange: Exchange) -> int:
    return int(exchange.payload.get("member", exchange.payload)["user"]["id"])


def _controls(message: Message) -> list[Json]:
    return [
        each for each in walk(message.payload) if "custom_id" in each and not each.get("disabled")
    ]


def _kind(custom_id: str) -> str:
    return ":".join(part for part in custom_id.split(":")[:2] if not part.isdigit())


def _press(random: Random, message: Message, *, may_stop: bool) -> tuple[str, Json]:
    controls = [c for c in _controls(message) if may_stop or "break:take:" not in c["custom_id"]]
    control = random.choice(controls[:2] if random.random() < 0.4 else controls)
    data = {"component_type": control["type"], "custom_id": control["custom_id"]}
    if "options" in control:
        data["values"] = [random.choice(control["options"])["value"]]
    return _kind(control["custom_id"]), {"type": 3, "data": data, "message": message.payload}


def _submit(random: Random, opened: Exchange) -> tuple[str, Json]:
    assert opened.prompt
    custom_id, field = opened.prompt["custom_id"], opened.prompt["components"][0]["component"]
    typed = commands.text(random) if random.random() < 0.5 else str(random.randrange(200))
    answer = {"type": 4, "custom_id": field["custom_id"], "value": typed[: field["max_length"]]}
    data = {"custom_id": custom_id, "components": [{"type": 18, "component": answer}]}
    return f"{_kind(custom_id)} form", {
        "type": 5,
        "data": data,
        "message": opened.payload["message"],
    }
