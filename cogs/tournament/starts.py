"""When a tournament starts, as people type it."""

import re
import unicodedata

from bot.games.refusal import Refused
from bot.text.durations import DAY, WEEK
from bot.text.messages import say

LONGEST_WAIT_DAYS = 30
LONGEST_TEXT = 100
UNITS = {
    "w(?:eeks?)?": WEEK,
    "d(?:ays?)?": DAY,
    "h(?:ours?|rs?)?": 3600,
    "m(?:inutes?|ins?)?": 60,
    "s(?:econds?|ecs?)?": 1,
}
_TIMESTAMP = re.compile(r"<t:(-?\d+)(?::[a-z])?>", re.ASCII)
_WAIT = re.compile(
    "(?:in )?" + "".join(rf"(?:(\d+(?:\.\d+)?) ?{unit},? ?(?:and )?)?" for unit in UNITS), re.ASCII
)
UNCLEAR = say(
    "I cannot tell when that is. For `starts`, give a wait such as `90m`, `2h30m` or `3d`, or a "
    "Discord timestamp, which you get by typing `@time`."
)


def start_time(typed: str, now: float) -> int:
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().strip(" `").split())
    if len(text) > LONGEST_TEXT:
        raise Refused(UNCLEAR)
    if stamp := _TIMESTAMP.fullmatch(text):
        wait = int(stamp[1]) - now
    elif (amounts := _WAIT.fullmatch(text)) and any(amounts.groups()):
        wait = sum(
            float(n or 0) * unit for n, unit in zip(amounts.groups(), UNITS.values(), strict=True)
        )
    else:
        raise Refused(UNCLEAR)
    if wait < 1:
        raise Refused(say("That time has passed. `starts` has to be in the future."))
    if wait > LONGEST_WAIT_DAYS * DAY:
        raise Refused(say("`starts` can be at most {days} days away.", days=LONGEST_WAIT_DAYS))
    return round(now + wait)
