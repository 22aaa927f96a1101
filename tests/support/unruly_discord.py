"""A Discord in memory, in which the test decides when each request lands, and how it ends."""

import asyncio
import itertools
from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace

import discord

from benchmarks.standin.exchange import walk
from tests.support.engine import REALM
from tests.support.language import as_sent

CHANNEL = 1


def refusal(status, code=0):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


@dataclass
class Message:
    id: int
    is_private: bool
    by_token: bool
    buttons: list = field(default_factory=list)
    text: str = ""

    @property
    def flags(self):
        return SimpleNamespace(ephemeral=self.is_private)


@dataclass(eq=False)
class Pending:
    effect: object
    answer: asyncio.Future
    result: object = None
    has_landed: bool = False

    def land(self):
        if not self.has_landed:
            self.has_landed = True
            try:
                self.result = self.effect()
            except discord.HTTPException as error:
                self.result = error

    def end(self, result):
        if not self.answer.done():
            failed = isinstance(result, Exception)
            (self.answer.set_exception if failed else self.answer.set_result)(result)


class UnrulyDiscord:
    def __init__(self, now):
        self.messages, self.pending = {}, []
        self.first_seen = {}  # When each button first appeared in public.
        self.last_message_id = 0
        self.ids = itertools.count(1)
        self._now, self._by_nonce = now, {}

    def channel(self, _):
        def message(id_):
            edit, delete = partial(self._edit, id_), partial(self._delete, id_)
            return SimpleNamespace(edit=self._later(edit), delete=self._later(delete))

        return SimpleNamespace(send=self._later(self._post), get_partial_message=message)

    def interaction(self, bot, user_id, pressed=None):
        sent_at, original = self._now(), []

        def first_answer(message_of):
            def effect(**sent):
                if self._now() > sent_at + 3:
                    raise refusal(404, 10062)
                original.append(message := message_of(**sent))
                return SimpleNamespace(resource=message)

            return self._later(effect)

        def on_the_original(effect):
            def guarded(**sent):
                if not original:
                    raise refusal(404, 10015)
                return effect(original[0].id, **sent)

            return self._later(guarded)

        def follow_up(**sent):
            if not original:
                raise refusal(404, 10015)
            message = self._add(True, **sent)
            handle = self.channel(CHANNEL).get_partial_message(message.id)
            return SimpleNamespace(id=message.id, flags=message.flags, **vars(handle))

        return SimpleNamespace(
            id=next(self.ids),
            client=bot,
            user=SimpleNamespace(id=user_id, display_name=f"P{user_id}", name=f"P{user_id}"),
            guild_id=REALM,
            guild=None,
            channel_id=CHANNEL,
            channel=None,
            message=pressed,
            command=None if pressed else SimpleNamespace(extras={}),
            data={"last_message_id": self.last_message_id},
            extras={},
            locale=discord.Locale.american_english,
            app_permissions=discord.Permissions.all(),
            permissions=discord.Permissions.none(),
            response=SimpleNamespace(
                send_message=first_answer(partial(self._add, True)),
                edit_message=first_answer(lambda **sent: self._edit(pressed.id, **sent)),
                defer=first_answer(lambda **_: pressed),
            ),
            followup=SimpleNamespace(send=self._later(follow_up)),
            edit_original_response=on_the_original(self._edit),
            delete_original_response=on_the_original(self._delete),
        )

    def _later(self, effect):
        async def request(**sent):
            answer = asyncio.get_running_loop().create_future()
            self.pending.append(Pending(partial(effect, **sent), answer))
            return await answer

        return request

    def _post(self, nonce, **sent):
        if nonce not in self._by_nonce:
            self._by_nonce[nonce] = self._add(False, **sent)
        return self._by_nonce[nonce]

    def _add(self, by_token, ephemeral=False, **sent):
        message = self.messages[id_] = Message(id_ := next(self.ids), ephemeral, by_token)
        if not ephemeral:
            self.last_message_id = id_
        return self._edit(message.id, **sent)

    def _edit(self, id_, **sent):
        if not (message := self.messages.get(id_)):
            raise refusal(404, 10008)
        parts = list(walk(body := as_sent(sent)))
        message.buttons = [part["custom_id"] for part in parts if "custom_id" in part]
        message.text = "\n".join(part.get("content") or "" for part in (body, *parts))
        for button in message.buttons * (not message.is_private):
            self.first_seen.setdefault(button, self._now())
        return message

    def _delete(self, id_):
        if not self.messages.pop(id_, None):
            raise refusal(404, 10008)
