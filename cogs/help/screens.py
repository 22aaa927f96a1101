"""The help screens."""

from typing import Literal, TypeAlias

from bot.app.config import Config
from bot.engine.settings import Settings
from cogs.common.card import Button, Card

Topic: TypeAlias = Literal["start", "pig", "craps", "bets", "fair", "privacy"]

BLURPLE = 0x5865F2

_START = """\
**Pig** is a race to 100. Keep rolling for points, or hold before a 1 takes them.
`/pig start` opens a game, alone or with friends.

**Craps** is two dice and play money.
`/craps comeout` plays a round for 1 credit.

After that, the buttons do it all.
`/leaderboard` and `/stats` keep score.
`/help topic:privacy` says what is stored."""

_PIG = """\
On your turn, **Roll**. A 1 loses your turn total and passes the die. Any other face adds to it.
Roll again, or **Hold** to bank the total and pass the die.

The first to the target wins, as soon as score plus turn total gets there. You need not hold.

- `/pig start` opens a game. Set `target`, `sides` or a computer `opponent`.
- Up to ten can **Join**, until someone has banked half the target.
- With friends you have {turn} s a move. Then your total is banked. Miss two turns in a row \
and your seat goes.
- `/pig leave` is a loss once you have had three turns.
- `/pig board` brings the board back.
- `/pig hint` coaches you when no other person is playing. `/pig review` goes over the last game."""

_CRAPS = """\
You start with {credits} credits. `/craps comeout` stakes 1 on the pass line and rolls two dice.
- **7 or 11** wins 1.
- **2, 3 or 12** loses 1.
- Anything else is the **point**. Then **Roll** until the point comes again (win 1) or a 7 does \
(lose 1).

That is the whole game. For more, press **Bet**: friends can bet on the same dice, and get a few \
seconds between rolls to do it, or until they press **Ready**. The dice move on at a seven-out.

- `/craps table` shows the board and everyone's chips.
- `/craps daily` and `/craps rebuy` top you up.
- `/craps leave` takes back what can come down. The rest rides.

Credits are play money."""

_BETS = """\
**Bet** lists every legal bet with its payout and house edge. The maximum is {max_bet}.
- Pass and don't pass go down before the come-out, and come and don't come only with a point on. \
12 pushes a don't.
- Fire, small, tall and all go down only before a shooter's first roll. Small, tall and all lose \
on any 7.
- Pass and come cannot come down once they have a point, nor fire, small, tall and all once the \
dice have rolled. Don't bets can, with their odds, but cannot be raised or put back.
- Odds need a flat bet on the number: up to 3× on 4 and 10, 4× on 5 and 9, 5× on 6 and 8, and 6× \
to lay. The maximum does not apply to them.
- On a come-out, place bets, buy bets and come odds are off unless you use `/craps working`. Idle \
odds are handed back with their come bet. Everything else always works.
- Commission is 5%, on a win only: of the stake on a buy, of the win on a lay. Payouts round down \
to a hundredth.
- Place, buy, lay, big and hardway bets stay up after a win. Other winners come down."""

_FAIR = """\
Each Pig game and each shooter's hand has a secret seed, and every die follows from it. The \
board shows the seed's hash first, so the seed cannot be changed later.

- `/fair phrase:` mixes your own words into the rolls after it, so the host cannot have picked \
the dice.
- `/fair` gives the record of the last game or hand here, seed included.
- `dicehall verify FILE` replays that record on your own computer.

This does not stop a host from looking ahead at the dice."""

_PRIVACY = """\
Dicehall stores your Discord id and display name, your moves and phrases, your credits and \
standings, and any changes that you make as an admin. It does not read messages.

- Moves are deleted {days} days after a game or hand ends. Totals stay.
- A server's data goes once the bot has left it and nobody has played there for 30 days.
- `/privacy export` sends you everything about you.
- `/privacy forget` removes your id and name everywhere.

Credits are play money. They cannot be bought, transferred or cashed out.

{policy}"""

SCREENS: dict[Topic, tuple[str, str, str]] = {
    "start": ("Overview", "Dicehall", _START),
    "pig": ("Pig", "How to play Pig", _PIG),
    "craps": ("Craps", "How to play Craps", _CRAPS),
    "bets": ("Bets", "Craps house rules", _BETS),
    "fair": ("Fair dice", "Checking the dice", _FAIR),
    "privacy": ("Privacy", "Privacy", _PRIVACY),
}


def screen(topic: Topic, settings: Settings, config: Config) -> Card:
    policy = "The full privacy policy is `docs/privacy.md` in Dicehall's source."
    if config.privacy_url:
        policy = f"The full privacy policy, and how to reach the host: {config.privacy_url}"
    _, title, template = SCREENS[topic]
    text = template.format(
        turn=settings.turn_seconds,
        credits=settings.starting_credits,
        max_bet=settings.max_bet,
        days=config.keep_days,
        policy=policy,
    )
    buttons = [
        Button(label, f"help:{to}", enabled=to != topic) for to, (label, *_) in SCREENS.items()
    ]
    return Card(text, title, BLURPLE, rows=[buttons[:3], buttons[3:]])
