"""The one place where a custom id is written and read.

Posted buttons last for ever. So a kind keeps its prefix and its fields' order and meaning, and can
only gain an optional field at the end.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar

import msgspec

SEPARATOR = ":"


class CustomId(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A kind of button or menu. It is spelled as its prefix and then its fields."""

    prefix: ClassVar[str]

    def write(self) -> str:
        fields = [str(field) for field in msgspec.structs.astuple(self) if field is not None]
        return SEPARATOR.join([self.prefix, *fields])


def read(text: str, kinds: Iterable[type[CustomId]]) -> CustomId | None:
    for kind in kinds:
        if text.startswith(kind.prefix):
            rest_of_prefix, *fields = text.removeprefix(kind.prefix).split(SEPARATOR)
            if not rest_of_prefix:
                with suppress(msgspec.ValidationError):
                    return msgspec.convert(fields, kind, strict=False)
    return None
