import pytest

from tests.cogs.craps.test_full_table import bet
from tests.cogs.craps.test_simple_game import go_broke

ACROSS = "10 on place 5, 12 on place 6, 12 on place 8, 10 on place 9, 10 on place 10"


class Thumb:
    """Counts taps. A menu takes one to open and one to pick from."""

    def __init__(self, player, shown):
        self._player = player
        self.shown = shown
        self.taps = 0

    async def press(self, label):
        self.shown, self.taps = await self._player.press(self.shown, label), self.taps + 1

    async def choose(self, label):
        self.shown, self.taps = await self._player.choose(self.shown, label), self.taps + 2


@pytest.mark.parametrize("shoots", [True, False], ids=["the shooter", "another player"])
async def test_pass_with_full_odds_and_across_takes_eight_taps_and_then_one(hall, shoots):
    await hall.admin.type("admin settings", starting_credits=500)
    shooter = hall.jeff if shoots else hall.ann
    thumb = Thumb(hall.jeff, await hall.come_out(shooter, 7))

    async def come_out(total):
        hall.dice.totals(total)
        await hall.wait(15)
        await (thumb.press("Come out") if shoots else hall.ann.type("craps comeout"))

    await thumb.press("Bet")
    await thumb.press("10")
    await thumb.choose("pass")
    await come_out(4)
    await thumb.press("Full odds")
    await thumb.choose("across")
    assert f"Your bets: 10 on pass, 30 on odds 4, {ACROSS}." in thumb.shown
    assert thumb.taps == (8 if shoots else 7)

    await hall.wait(15)
    await hall.shoot(shooter, 7)
    await thumb.press("Repeat")
    assert "odds will follow" in thumb.shown
    shoots = True  # The seven out gave Jeff the dice, or left them for anyone.
    await come_out(10)
    assert f"Your bets: 10 on pass, {ACROSS}, 30 on odds 10." in thumb.shown


async def test_the_shooter_plays_a_whole_round_on_the_panel_and_the_board_keeps_up(hall):
    jeff = hall.jeff
    hall.dice.script(5, 3, 4, 2, 6, 2)
    panel = await jeff.press(await jeff.type("craps panel"), "Come out")
    assert panel.private and panel.dice == [5, 3] and "The point is 8. Jeff's roll" in panel
    assert panel.text.count("Jeff rolled 8") == 1 and "Jeff rolled 8" in hall.board()
    panel = await jeff.choose(panel, "place 6")
    panel = await jeff.press(panel, "Roll")
    assert "Jeff wins 1.16 on place 6" in panel
    panel = await jeff.press(panel, "Roll")
    assert "made the point" in panel and "Come out" in panel.buttons and "Roll" not in panel.buttons
    await hall.wait(2)
    [board] = hall.posts()
    assert "Jeff (12.16 credits, 1 in play)" in board


async def test_a_panel_that_has_fallen_behind_rolls_nothing_and_catches_up(hall):
    panel = await hall.jeff.press(await hall.come_out(hall.jeff, 4), "Bet")
    await hall.shoot(hall.jeff, 5)
    panel = await hall.jeff.press(panel, "Roll")
    assert "nothing moved" in panel and "Jeff rolled 5" in panel


async def test_only_the_shooters_panel_rolls_and_each_shows_its_own_result(hall):
    await hall.come_out(hall.jeff, 4)
    await bet(hall.ann, "field", 2)
    await bet(hall.bob, "field", 1)
    panel = await hall.ann.type("craps panel")
    assert "Roll" not in panel.buttons and "Jeff's roll" in panel and "15 s to bet" in panel
    await hall.wait(15)
    await hall.shoot(hall.jeff, 9)
    panel = await hall.ann.press(panel, "Refresh")
    assert "Ann wins 2 on field" in panel and "Bob wins" not in panel
    await hall.wait(5)
    await hall.shoot(hall.jeff, 5)
    assert "last result, on an earlier roll: +2" in await hall.ann.press(panel, "Refresh")


async def test_a_seven_out_on_the_panel_leaves_the_hands_summary(hall):
    await hall.come_out(hall.jeff, 4)
    await bet(hall.ann, "place 6", 6)
    await hall.wait(15)
    hall.dice.totals(7)
    await hall.jeff.press(await hall.jeff.type("craps panel"), "Roll")
    summary, board = hall.posts()
    assert "Jeff's hand ended" in summary and "Ann comes out next" in board


async def test_a_round_on_the_panel_moves_the_board_down_only_if_people_have_written(hall):
    board = await hall.come_out(hall.jeff, 7)
    hall.dice.totals(7, 7)
    panel = await hall.jeff.press(await hall.jeff.press(board, "Bet"), "Come out")
    assert hall.board().id == board.id
    await hall.ann.actor.send(hall.channel, "Nice")
    await hall.jeff.press(panel, "Come out")
    assert hall.board().id == hall.posts()[-1].id != board.id


async def test_the_working_switch(hall):
    await bet(hall.jeff, "place 6", 6)
    panel = await hall.jeff.type("craps panel")
    assert "6 on place 6 (off)" in panel
    panel = await hall.jeff.press(panel, "Working: off")
    assert "(off)" not in panel
    assert "(off)" in await hall.jeff.press(panel, "Working: on")


@pytest.mark.parametrize(
    ("credits", "max_bet", "sizes"),
    [
        (1, 100, ["1"]),
        (10, 100, ["1", "2", "5"]),
        (500, 3, ["1", "2"]),
        (500, 100, ["5", "10", "25"]),
        (10**6, 10**4, ["500", "1,000", "2,500"]),
    ],
)
async def test_chips_suit_the_balance_and_the_table_maximum(hall, credits, max_bet, sizes):
    await hall.admin.type("admin settings", starting_credits=credits, max_bet=max_bet)
    panel = await hall.jeff.type("craps panel")
    assert [*panel.buttons][: len(sizes) + 2] == [*sizes, "All-in", "Other…"]


async def test_any_amount_can_be_typed_also_after_a_restart(hall):
    await hall.admin.type("admin settings", starting_credits=2000, max_bet=2000)
    panel = await hall.jeff.type("craps panel")
    await hall.restart()
    for typed, amount in ((" 17 ", "17"), ("１２", "12"), ("half", "1,000"), ("1.2k", "1,200")):
        panel = await hall.jeff.fill_in(panel, "Other…", typed)
        assert f"put {amount} on it" in panel and amount in panel.buttons
    for typed in ("0,500", "5²", "@everyone"):
        panel = await hall.jeff.fill_in(panel, "Other…", typed)
        assert "whole number of credits" in panel and "put 1,200 on it" in panel
    panel = await hall.jeff.fill_in(panel, "Other…", "2001")
    assert "more than the 2,000 credits that you have free" in panel
    assert "Jeff bets 1,200 on field" in await hall.jeff.choose(panel, "field")
    panel = await hall.jeff.fill_in(await hall.jeff.type("craps panel"), "Other…", "all")
    assert "Jeff bets 800 on pass" in await hall.jeff.choose(panel, "pass")
    panel = await hall.ann.speaks("de").type("craps panel")
    assert "unklar" in await hall.ann.fill_in(panel, [*panel.buttons][4], "1,500")
    panel = await hall.bob.speaks("it").type("craps panel")
    assert "unclear" in await hall.bob.fill_in(panel, "Other…", "1,500")
    assert (await hall.bob.type("craps bet", bet="$1,500 field")).refuses("unclear")


async def test_the_usual_bets_come_first_and_hops_a_step_further_in(hall):
    panel = await hall.jeff.type("craps panel")
    usual, side = panel.menus.values()
    assert [*usual][:5] == ["pass", "don't pass", "field", "across", "inside"]
    assert "horn high 12" in side and not any("hop" in name for name in (*usual, *side))
    more = await hall.jeff.choose(await hall.jeff.press(panel, "More"), "hop the sevens")
    assert "Jeff bets 3 on hop the sevens" in more
    more = await hall.jeff.choose(await hall.jeff.press(more, "2"), "lay 4")
    assert "Jeff bets 2 on lay 4" in more
    more = await hall.jeff.press(more, "Auto odds: off")
    assert "Standing orders: full odds." in more and "Auto odds: on" in more.buttons
    assert "Repeat" in (await hall.jeff.press(more, "Back")).buttons


async def test_a_menu_with_too_many_bets_has_pages(hall):
    await hall.admin.type("admin settings", starting_credits=100)
    await hall.come_out(hall.jeff, 10)
    for total in (4, 5, 6, 8):
        await hall.bet_directly([hall.jeff], ["come", "don't come"], 1)
        await hall.shoot(hall.jeff, total)
    panel = await hall.jeff.type("craps panel")
    assert len(next(iter(panel.menus.values()))) == 25
    panel = await hall.jeff.choose(panel, "More bets…")
    assert "Jeff bets 5 on hard 10" in await hall.jeff.choose(panel, "hard 10")


async def test_a_broke_player_tops_up_on_the_panel(hall):
    panel = await hall.jeff.press(await go_broke(hall, hall.jeff), "Bet")
    assert panel.enabled[:2] == ["Daily credits", "Rebuy"]
    panel = await hall.jeff.press(panel, "Rebuy")
    assert "back in the game" in panel and "5" in panel.enabled
    assert "Jeff (10 credits)" in hall.board()
