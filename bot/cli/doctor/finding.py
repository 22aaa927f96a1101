"""One line of the doctor's report."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["pass", "fault", "FAULT"]  # In capitals, it stops play.
    subject: str
    words: str  # A fault's end with its remedy.

    def __str__(self) -> str:
        return f"{self.verdict:5}  {self.subject}: {' '.join(self.words.split())}"


def passed(subject: str, words: str) -> Finding:
    return Finding("pass", subject, words)


def fault(subject: str, words: str, *, stops_play: bool = False) -> Finding:
    return Finding("FAULT" if stops_play else "fault", subject, words)
