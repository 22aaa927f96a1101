"""The privacy policy, with this host's periods and contact. docs/privacy.md is its long form."""

import discord

from bot.app.config import Config
from bot.community.housekeeping import DEPARTED_DAYS
from bot.text.markup import bold, bullets, lines, paragraphs, sentences
from bot.text.messages import Text, say, say_count
from bot.text.names import escape
from data.backups import DAILIES, REPLACED_DAYS, UPGRADE_DAYS
from data.store import is_url


def policy(config: Config, app: discord.AppInfo) -> Text:
    # A team's application has a made-up user for its owner.
    owner = (app.team and app.team.owner) or app.owner
    host: list[Text] = [
        say(
            "This bot is run by {host}. Write to them on Discord to report a problem, or to ask "
            "about your data or correct it.",
            host=f"**{escape(owner.name)}** ({owner.mention})",
        )
    ]
    if url := config.privacy_url or app.privacy_policy_url:
        host.append(say("The privacy policy in full: {url}", url=url))
    return paragraphs(
        lines(*host),
        say(
            "Dicehall stores only what it needs to run games and keep score. It cannot read your "
            "messages, and sends your data to no service but Discord. Boards, standings, records "
            "and phrases are public where you play."
        ),
        lines(bold(say("What is kept, and for how long")), bullets(*_periods(config))),
        lines(bold(say("Your choices")), bullets(*_choices(config))),
        say("Credits are play money. They cannot be bought, transferred or cashed out."),
    )


def _periods(config: Config) -> list[Text]:
    backups = say(
        "Removed data stays in the bot's last {dailies} daily backups. A copy from before an "
        "upgrade is kept for {upgrade} days, and one from before a restore for {restore} days.",
        dailies=DAILIES,
        upgrade=UPGRADE_DAYS,
        restore=REPLACED_DAYS,
    )
    return [
        say(
            "Your Discord id, display name and username, your credits, standings, rating, puzzle "
            "streak, records and titles, and the changes that admins make: until you ask to be "
            "forgotten."
        ),
        say(
            "Each game of Pig and party that you played, with its date, opponents, scores, rating "
            "change and what your decisions cost, and your record against each opponent: until you "
            "ask to be forgotten. The mistakes that you can practise, and whether you took a hint, "
            "go with that game's moves."
        ),
        say_count(
            "Your moves, bets, phrases and puzzle answers, with their channel and language: "
            "deleted {count} day after the game or hand ends. Totals stay.",
            "Your moves, bets, phrases and puzzle answers, with their channel and language: "
            "deleted {count} days after the game or hand ends. Totals stay.",
            config.keep_days,
        ),
        say(
            "A tournament that you opened or entered: as long as its moves. A title, with any role "
            "that it gave you: until you ask to be forgotten."
        ),
        say(
            "A challenge, with who made it to whom: until it is accepted or withdrawn, or about 70 "
            "minutes at most after it is declined or lapses."
        ),
        say(
            "What the house edge and luck did to your credits, whether your betting panel shows "
            "every bet, your breaks from betting, and any bar from a server's games: until you ask "
            "to be forgotten. A break or a bar that still runs then goes on, under a scrambled "
            "form of your id."
        ),
        say(
            "A server's settings and all its other data go once the bot has left it and nobody has "
            "played there for {days} days.",
            days=DEPARTED_DAYS,
        ),
        *([] if is_url(config.database) else [backups]),
        say(
            "Whoever runs the bot decides how long to keep any backups of their own, and the log, "
            "which can hold the ids of servers, channels and interactions."
        ),
    ]


def _choices(config: Config) -> list[Text]:
    how_long = say(
        "That form also keeps a backup from bringing you back. It goes after {days} days, or later "
        "if the bot still has a backup from before you asked.",
        days=UPGRADE_DAYS,
    )
    if is_url(config.database):
        how_long = say("That form goes when the next UTC day begins.")
    return [
        say("`/privacy export` sends you everything about you."),
        say(
            "`/privacy forget` removes your id and name everywhere, with your credits and "
            "standings. Your moves, scores, records and titles stay as a former player's. Messages "
            "that were already posted do not change."
        ),
        sentences(
            say(
                "You then get no new credits or puzzle that day, and a seat that you lost stays "
                "lost while its game runs. For that, the bot keeps your id in a scrambled form. "
                "Someone with the database could check a guess at the id against it."
            ),
            how_long,
        ),
    ]
