"""Asking, telling and showing progress, in a terminal."""

import sys
import time

from bot.text.messages import Text, english

QUIET_SECONDS = 0.5


class BadInput(Exception):
    """A command line that cannot be carried out. It names the cause."""


def tell(*texts: Text) -> None:
    """The terminal always speaks English."""
    print(*map(english, texts), sep="\n")


def ask(prompt: str) -> str:
    """The answer in lower case. The end of the input is "quit"."""
    try:
        answer = input(prompt).strip().lower()
    except EOFError:
        print()
        return "quit"
    return "quit" if answer in ("q", "exit") else answer


class Progress:
    """On standard error, and only for work that turns out to take a while."""

    def __init__(self, label: str, quiet_seconds: float = QUIET_SECONDS) -> None:
        self._label = label
        self._speak_at = time.monotonic() + quiet_seconds
        self._shown = -1

    def __call__(self, done: float, total: float = 1) -> None:
        live = sys.stderr.isatty()
        step = 1 if live else 10
        percent = int(100 * done / total) // step * step
        if percent != self._shown and time.monotonic() >= self._speak_at:
            self._shown = percent
            end = "\r" if live and percent < 100 else "\n"
            print(f"{self._label}: {percent}%", end=end, file=sys.stderr, flush=True)
