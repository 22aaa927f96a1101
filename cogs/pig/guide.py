"""How Pig is offered and explained in Discord."""

from bot.engine.settings import Settings
from bot.games.contract import Seat
from bot.games.pig import PIG
from bot.games.pig.narration import RULES, TITLES
from bot.games.pig.opening import MAX_VARIANT_TARGET
from bot.games.pig.remedies import Remedy
from bot.games.pig.seating import why_not_join
from bot.games.pig.state import Pig
from bot.games.pig.variants import VariantName
from bot.games.refusal import Advice
from bot.text.durations import duration
from bot.text.markup import bold, bullets, labelled, lines, paragraphs, sentences
from bot.text.messages import Text, say, say_as, say_count
from cogs.common.base import seated_cog
from cogs.common.base.guide import DiceGuide, Guide, HelpScreen, WayIn
from cogs.common.base.shared_ids import PRACTISE
from cogs.pig.ids import NewGame
from cogs.pig.profile import RANKINGS, profile

PLAY_THE_COMPUTER = say_as("button", "Play the computer")
ELSEWHERE = say("To play alone, use `/pig start` in a thread of your own or in the bot's DMs.")
SHUT_OUT = say("Once the party here is over, `/pig start` opens one.")
ADVICE: Advice = {
    **seated_cog.IN_A_SERVER,
    Remedy.START: say("Open one with `/pig start`."),
    Remedy.START_AFRESH: say("Open a new one with `/pig start`."),
    Remedy.START_ELSEWHERE: ELSEWHERE,
    Remedy.PLAY_ALONE: sentences(say("`/pig board` shows it."), ELSEWHERE),
    Remedy.STOP_FIRST: say("`/pig board` shows it, and `/pig stop` ends it."),
    Remedy.CHALLENGE: say("Ask for one of your own with `/pig challenge`."),
    Remedy.PLAY_A_COMPUTER: say("To play a computer, choose an `opponent` in `/pig start`."),
    Remedy.BEGIN_NEXT_GAME: say("`/pig rematch` begins the next."),
    Remedy.JOIN: say("Take a seat with **Join** or `/pig join`."),
    Remedy.SEE_THE_BOARD: say("`/pig board` shows it."),
    Remedy.ASK_A_MODERATOR: say("Someone with Manage Messages can."),
    Remedy.LEAVE: say("Someone with Manage Messages can, or you can go with `/pig leave`."),
    Remedy.REVIEW_AFTERWARDS: say("`/pig review` goes over this game once it has ended."),
}
ELSEWHERE_IN_DMS = say("To play alone, use `/pig start` in the bot's DMs.")
OUTSIDE_SERVERS: Advice = {  # Where there are neither threads nor moderators.
    **{remedy: how for remedy, how in ADVICE.items() if remedy != Remedy.ASK_A_MODERATOR},
    **seated_cog.OUTSIDE_SERVERS,
    Remedy.START_ELSEWHERE: ELSEWHERE_IN_DMS,
    Remedy.PLAY_ALONE: sentences(ADVICE[Remedy.SEE_THE_BOARD], ELSEWHERE_IN_DMS),
    Remedy.LEAVE: say("You can go with `/pig leave`."),
}
SLOW_RULES = say(
    "This is a slow match. You have a day for a whole turn, and then your turn total is banked for "
    "you. Missing two turns in a row gives up the match."
)


def how_to_play(game: Pig, turn_seconds: int) -> Text:
    """That game's own rules come first."""
    return paragraphs(
        *_rules_of(game),
        *[SLOW_RULES] * (game.pace == "slow"),
        lines(
            bold(say("Playing with others")),
            bullets(
                say(
                    "`/pig start` opens a game. It can set another `target` than 100, a die with "
                    "other `sides`, or a computer `opponent`."
                ),
                say("Up to ten can **Join**, until someone has banked half the target."),
                say(
                    "If someone joins your game, your next roll agrees to play them. Until then "
                    "there is no clock and no loss."
                ),
                say(
                    "After that, you have {time} for each move. When that runs out, your turn "
                    "total is banked. Miss two turns in a row and you lose your seat.",
                    time=duration(turn_seconds),
                ),
                say(
                    "**More** adds a computer, gives a hint when no other person is playing, or "
                    "lets you leave. Leaving after three turns can be a loss. There the host, "
                    "who opened the game, can also lock the seats or remove a computer."
                ),
                say(
                    "`/pig challenge` offers a match for two, to one person or to anyone. With "
                    "`pace` set to slow, each has a day for a whole turn."
                ),
                say("For a crowd, `/pig party` puts up to fifty on one die."),
                say(
                    "`/pig board` brings the board back, and `/pig review` goes over the last "
                    "game. Its chances are exact for two players, and estimates for more."
                ),
                say("`/history` has your past games, and `/stats` shows if you are improving."),
            ),
        ),
        _other_variants(game.variant),
    )


def _rules_of(game: Pig) -> list[Text]:
    target, is_classic = game.target, game.variant == "classic"
    aim = say_count(
        "Pig is a race with one die. The first player to {count} point wins.",
        "Pig is a race with one die. The first player to {count} points wins.",
        target,
    )
    if not is_classic:
        aim = say_count(
            "{game} is a race with two dice. The first player to {count} point wins.",
            "{game} is a race with two dice. The first player to {count} points wins.",
            target,
            game=TITLES[game.variant],
        )
    turn = lines(
        say("On your turn, press **Roll** as often as you dare."),
        bullets(
            *_throws(game),
            say("Press **Hold** to bank the turn total as points, which ends your turn."),
            say(
                "You win as soon as score plus turn total reaches {target}, without holding.",
                target=target,
            ),
        ),
    )
    example = say(
        "For example, you roll 5, 3 and 6. Hold, and you score 14. Roll again, and a 1 would take "
        "all 14."
    )
    return [aim, turn, *[example] * (is_classic and game.sides >= 6 and target > 14)]


def _throws(game: Pig) -> list[Text]:
    if game.variant == "classic":
        return [
            say("Roll anything but a 1, and it is added to your **turn total**."),
            say("Roll a **1**, and the turn total is lost. Your turn is over."),
        ]
    doubles = say("Roll **two 1s**, and your whole score is lost too.")
    if game.variant == "big":
        doubles = say("A **double** adds twice its sum, and **two 1s** add 25.")
    return [
        say("Roll no 1, and the sum of the dice is added to your **turn total**."),
        say("Roll **one 1**, and the turn total is lost. Your turn is over."),
        doubles,
    ]


def _other_variants(played: VariantName) -> Text:
    return lines(
        bold(say("Other kinds of Pig")),
        say(
            "Choose a `variant` in `/pig start` or `/pig challenge`. With two dice, the target is "
            "at most {most}, and wins count but are not rated.",
            most=MAX_VARIANT_TARGET,
        ),
        bullets(*(labelled(bold(TITLES[v]), RULES[v]) for v in RULES if v != played)),
    )


def help_title(variant: VariantName) -> Text:
    return say("How to play {game}", game=TITLES[variant])


def _usual_game(settings: Settings) -> Text:
    return how_to_play(Pig(), settings.turn_seconds)


def _how_to_sit_down(game: Pig, seat: Seat) -> Text | None:
    if game.is_over:
        return say("Take a seat at Pig with `/pig start`.")
    return None if why_not_join(game, seat) else say("Take a seat at Pig with `/pig join`.")


GUIDE = Guide(
    name=PIG.name,
    title=PIG.title,
    pitch=say(
        "🐷 **Pig**: race the computer or friends to 100. Keep rolling for points, or stop "
        "before a 1 takes them."
    ),
    ways_in=[
        WayIn(PLAY_THE_COMPUTER, NewGame("computer")),
        WayIn(say_as("button", "Play with friends"), NewGame("friends"), needs_company=True),
    ],
    screens={"pig": HelpScreen(help_title("classic"), _usual_game)},
    start_command="/pig start",
    how_it_ranks=say("Pig ranks by wins."),
    rankings=RANKINGS,
    stats=profile,
    stats_buttons=[PRACTISE],
)
DICE_GUIDE = DiceGuide(
    how_to_sit_down=_how_to_sit_down,
    seed_is_kept=say(
        "This game of Pig is still being played, so its seed stays secret until it is won, stopped "
        "or left."
    ),
    earlier_record=say("The file is the record of the game of Pig before this one."),
    last_record=say("The file is the record of the last game of Pig."),
)
