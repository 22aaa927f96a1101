"""The last line of defence, for secrets that a library puts in a message or a traceback."""

import logging
import re

_IN_URLS = re.compile(r"(://[^/:@\s]*:)[^@\s]+(?=@)|(/(?:webhooks|interactions)/\d+/)[\w.-]+")


def redacted(text: str, token: str) -> str:
    if token:
        text = re.sub(rf"(?<!\w){re.escape(token)}(?!\w)", "***", text)
    return _IN_URLS.sub(r"\1\2***", text)


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._token)


def log_without_secrets(token: str, level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=level, handlers=[handler])
