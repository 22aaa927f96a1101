import pytest

from tests.cogs.craps.test_full_table import bet
from tests.cogs.craps.test_simple_game import go_broke
from tests.cogs.test_privacy import DAY, forget
from tests.support.hall import on_both_back_ends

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

    await hall.jeff.full_panel()
    await thumb.press("Bet")
    await thumb.press("10")
    await thumb.choose("pass")
    await come_out(4)
    await thumb.press("Full odds")
    await thumb.choose("across")
    assert f"Your bets: 10 on pass + 30 on odds 4, {ACROSS}." in thumb.shown
    assert thumb.taps == (8 if shoots else 7)

    await hall.wait(15)
    await hall.shoot(shooter, 7)
    await thumb.press("Repeat")
    assert "odds will follow" in thumb.shown
    shoots = True  # The seven out gave Jeff the dice, or left them for anyone.
    await come_out(10)
    assert f"Your bets: 10 on pass + 30 on odds 10, {ACROSS}." in thumb.shown


async def test_the_shooter_plays_a_whole_round_on_the_panel_and_the_board_keeps_up(hall):
    jeff = hall.jeff
    hall.dice.script(5, 3, 4, 2, 6, 2)
    panel = await jeff.press(await jeff.full_panel(), "Come out")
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
    panel = await hall.ann.full_panel()
    assert "Roll" not in panel.buttons and "Jeff's roll" in panel and "15 s to bet" in panel
    await hall.wait(15)
    await hall.shoot(hall.jeff, 9)
    panel = await hall.ann.press(panel, "Refresh")
    assert "Ann wins 2 on field" in panel and "Bob wins" not in panel
    await hall.wait(5)
    await hall.shoot(hall.jeff, 5)
    panel = await hall.ann.press(panel, "Refresh")
    assert "Your panel · roll 3" in panel and "Craps · Jeff shooting · roll 3" in hall.board()
    assert "Last result, on roll 2, which was 9 (6 + 3): Ann wins 2 on field." in panel
    await hall.wait(5)
    await hall.shoot(hall.jeff, 7)
    await hall.wait(15)
    await hall.come_out(hall.ann, 4)
    panel = await hall.ann.press(panel, "Refresh")
    assert "Last result, on an earlier roll of 9 (6 + 3): Ann wins 2 on field." in panel


async def test_a_seven_out_on_the_panel_leaves_the_hands_summary(hall):
    await hall.come_out(hall.jeff, 4)
    await bet(hall.ann, "place 6", 6)
    await hall.wait(15)
    hall.dice.totals(7)
    await hall.jeff.press(await hall.jeff.full_panel(), "Roll")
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
    panel = await hall.jeff.full_panel()
    assert "6 on place 6 (off)" in panel
    panel = await hall.jeff.press(await hall.jeff.press(panel, "More"), "Working: off")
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
    panel = await hall.jeff.full_panel()
    assert [*panel.buttons][3 : len(sizes) + 5] == [*sizes, "All-in", "Other…"]


async def test_any_amount_can_be_typed_also_after_a_restart(hall):
    await hall.admin.type("admin settings", starting_credits=2000, max_bet=2000)
    panel = await hall.jeff.full_panel()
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
    panel = await hall.jeff.fill_in(await hall.jeff.full_panel(), "Other…", "all")
    assert "Jeff bets 800 on pass" in await hall.jeff.choose(panel, "pass")
    panel = await hall.ann.speaks("de").full_panel()
    assert "unklar" in await hall.ann.fill_in(panel, "Betrag…", "1,500")
    panel = await hall.bob.speaks("it").full_panel()
    assert "unclear" in await hall.bob.fill_in(panel, "Other…", "1,500")
    assert (await hall.bob.type("craps bet", bet="$1,500 field")).refuses("unclear")


async def test_the_usual_bets_come_first_and_hops_a_step_further_in(hall):
    panel = await hall.jeff.full_panel()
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
    panel = await hall.jeff.full_panel()
    assert len(next(iter(panel.menus.values()))) == 25
    panel = await hall.jeff.choose(panel, "More bets…")
    assert "Jeff bets 5 on hard 10" in await hall.jeff.choose(panel, "hard 10")


async def test_a_broke_player_tops_up_on_the_panel(hall):
    panel = await hall.jeff.press(await go_broke(hall, hall.jeff), "Bet")
    assert panel.enabled == [
        "Refresh",
        "Daily credits",
        "Rebuy",
        "Review",
        "Take a break",
        "Leave table",
    ]
    panel = await hall.jeff.press(panel, "Rebuy")
    assert "back in the game" in panel and "5" in panel.enabled
    assert "Jeff (10 credits)" in hall.board()


async def test_a_newcomer_starts_with_three_bets_and_gets_odds_when_they_are_legal(hall):
    jeff = hall.jeff
    panel = await jeff.type("craps panel")
    assert panel.enabled == ["Come out", "1", "2", "5", "Pass", "Don't pass", "Field", "All bets"]
    assert not panel.menus and "wins on 7 or 11" in panel and "Field wins if" in panel
    panel = await jeff.press(await jeff.press(panel, "2"), "Pass")
    assert "Jeff bets 2 on pass" in panel and "Take down" in panel.enabled
    hall.dice.totals(8)
    panel = await jeff.press(panel, "Come out")
    assert "Odds add to your pass bet" in panel and "Ready" not in panel.buttons
    assert "Wait for this round to end" in await jeff.press(panel, "Don't pass")
    assert "2 on pass + 2 on odds 8" in await jeff.press(panel, "Odds")
    assert not (await jeff.type("craps panel")).menus


async def test_a_chip_gives_way_to_the_limit_on_odds_and_to_the_balance(hall):
    panel = await hall.jeff.press(await hall.come_out(hall.jeff, 4), "Bet")
    panel = await hall.jeff.press(await hall.jeff.press(panel, "5"), "Odds")
    assert "Jeff bets 3 on odds 4" in panel and "put 5 on it" in panel
    assert "put 1 on it" in await hall.jeff.press(panel, "Field")


@on_both_back_ends
async def test_one_button_opens_everything_and_that_is_remembered(hall):
    old = await hall.jeff.type("craps panel")
    assert (await hall.jeff.press(await hall.jeff.type("craps panel"), "All bets")).menus
    await bet(hall.ann, "hard 8", 1)
    await hall.come_out(hall.bob.at(hall.other_channel), 7)
    await hall.restart()
    assert (await hall.jeff.press(old, "2")).menus
    for player, is_full in ((hall.in_dm(hall.jeff), True), (hall.ann, True), (hall.bob, False)):
        assert bool((await player.type("craps panel")).menus) == is_full
    await forget(hall.jeff)
    assert str(hall.jeff.id) not in str(await hall.dump())
    await hall.wait(DAY)
    assert not (await hall.jeff.type("craps panel")).menus


async def test_the_dice_are_in_the_first_row_and_ready_is_for_company(hall):
    await hall.come_out(hall.jeff, 7)
    panel = await hall.jeff.full_panel()
    assert [button["label"] for button in panel.rows[0]] == ["Come out", "More", "Refresh"]
    assert (await hall.jeff.press(panel, "More")).rows[0][0]["label"] == "Come out"
    assert "Ready" not in (await hall.ann.type("craps panel")).buttons
    await bet(hall.ann, "field", 1)
    assert "Ready" in (await hall.ann.type("craps panel")).buttons


async def test_nor_is_ready_for_someone_whose_company_has_left_a_bet_riding(hall):
    for player in (hall.jeff, hall.ann):
        await bet(player, "pass", 1)
    await hall.come_out(hall.jeff, 6)
    await hall.ann.type("craps leave")
    for card in (await hall.shoot(hall.jeff, 7), await hall.jeff.type("craps panel")):
        assert "Ready" not in card.buttons and "Not ready" not in card


async def test_an_old_panel_goes_once_craps_is_switched_off(hall):
    panel = await hall.jeff.type("craps panel")
    await hall.admin.type("admin settings", craps=False)
    gone = await hall.jeff.press(panel, "Field")
    assert "switched off" in gone and not gone.buttons
