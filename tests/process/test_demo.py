import re
import subprocess
import sys
from itertools import cycle, islice
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.phone import BROWSER, OFFLINE, PHONE, needs_a_browser

DESKTOP = {"width": 1280, "height": 720}
ROLLED = re.compile("Jeff rolled [1-6]")


@pytest.fixture
def demo_url(tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http\S+", demo.stdout.readline())[0]
        finally:
            demo.terminate()
    assert demo.returncode == 0 and not list(tmp_path.iterdir())


class Visitor:
    def __init__(self, page):
        self.page = page
        self.input = page.locator("#channel-composer-input")
        self.arrow = page.locator("#channel-composer button[type=submit]:visible")
        self.channel = page.locator("#channel-message-list")
        self.newest = self.channel.locator("[data-message-id]").last

    def settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def send(self, line):
        self.input.fill(line)
        self.input.press("Enter")
        expect(self.input).to_have_value("")
        self.settle()

    def press(self, label):
        self.button(label).click()
        self.settle()

    def button(self, label):
        return self.channel.get_by_role("button", name=re.compile(rf"\b{label}\b")).last

    def view_as(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.settle()

    def scroll_to_top(self):
        self.page.locator("#channel-timeline").hover()
        self.page.mouse.wheel(0, -100_000)
        expect(self.channel.get_by_text("Welcome to Dicehall")).to_be_in_viewport()

    def sees(self, words):
        """Reads the newest message without scrolling to it."""
        expect(self.newest.get_by_text(words).first).to_be_in_viewport(ratio=0.95)

    def sees_button(self, label):
        expect(self.button(label)).to_be_in_viewport(ratio=0.95)


def hold_up_the_page(page, pattern, marker=""):
    """Keeps each such request waiting, until the function that this returns is called."""
    waiting = []

    def hold(route):
        if marker in (route.request.post_data or ""):
            waiting.append(route)
        else:
            route.continue_()

    def let_through():
        assert waiting
        for route in waiting:
            route.continue_()
        page.unroute(pattern)

    page.route(pattern, hold)
    return let_through


def act_while_the_page_loads(visitor, url):
    page, is_busy = visitor.page, "() => window.simcordPreview?.pendingAction"
    let_through = hold_up_the_page(page, "**/api/action", "configure_presentation")
    page.goto(url)
    page.wait_for_function(is_busy)
    visitor.button("Daily puzzle").click(force=True)
    let_through()
    visitor.sees("Roll or hold?")
    for pattern, marker, line, answer in (
        ("**/api/action", "configure_presentation", "/play", "What shall we play?"),
        ("**/api/commands", "", "/craps credits", "Jeff (10 credits)"),
    ):
        let_through = hold_up_the_page(page, pattern, marker)
        page.reload()
        visitor.input.fill(line)
        page.wait_for_function(is_busy if marker else "() => !window.simcordPreview.pendingAction")
        visitor.input.press("Enter")
        let_through()
        visitor.sees(answer)


def play_pig_by_typing(visitor):
    visitor.input.press_sequentially("/pig start target:100 sides:6")
    expect(visitor.arrow).to_be_in_viewport(ratio=1)
    visitor.arrow.click()
    visitor.sees("first to 100")
    visitor.sees("Jeff (0 points)")
    visitor.sees_button("Roll")
    expect(visitor.channel).not_to_contain_text("target:100")
    visitor.press("Roll")
    visitor.sees(ROLLED)
    die = visitor.newest.locator("img.custom-emoji").first
    expect(die).not_to_have_js_property("naturalWidth", 0)
    visitor.scroll_to_top()
    visitor.send("/Pig roll ")  # The page's list is open on this line, and would take the Enter.
    visitor.sees(ROLLED)
    visitor.sees_button("Roll")


def make_mistakes_and_chat(visitor):
    visitor.scroll_to_top()
    visitor.send("/pig strat target:100")
    visitor.sees("Did you mean /pig start?")
    visitor.send("/pig start target:**lots**")
    visitor.sees("must be a whole number, not “**lots**”")
    visitor.send("/craps bet bet:moon amount:1")  # The bot refuses, and the box must still empty.
    visitor.sees("Only you can see this")
    visitor.send("try /pig start")
    visitor.sees("try /pig start")


def read_help(visitor):
    visitor.send("/help topic: Pig")
    visitor.sees("How to play Pig")


def pick_a_command_from_the_list(visitor):
    visitor.scroll_to_top()
    visitor.input.fill("/craps tab")
    visitor.page.get_by_role("option", name="/craps table").click()
    visitor.arrow.click()
    expect(visitor.input).to_have_value("")
    visitor.settle()
    expect(visitor.newest).to_contain_text("Come out")
    visitor.sees("Anyone may come out")


def pick_the_same_bet_twice(visitor):
    visitor.press("Bet")
    expect(visitor.newest.get_by_role("combobox").first).to_be_in_viewport()
    for total in (1, 2):
        visitor.newest.get_by_role("combobox").first.click()
        visitor.page.get_by_role("option", name=re.compile(r"^field\b", re.IGNORECASE)).click()
        expect(visitor.newest).to_contain_text(f"{total} on field")
        visitor.settle()
        visitor.sees("Jeff bets 1 on field")


def turn_a_page_far_above(visitor):
    """The answer is an edit, whose top is out of sight when its button is pressed."""
    visitor.send("/help topic:bets")
    help_id = visitor.newest.get_attribute("data-message-id")
    visitor.send("/craps bet bet:place 6 amount:6")
    visitor.sees("Jeff bets 6 on place 6")
    visitor.channel.locator(f'[data-message-id="{help_id}"]').get_by_role("combobox").click()
    visitor.page.get_by_role("option", name="How to play Pig").click()
    visitor.settle()
    turned = visitor.channel.locator(f'[data-message-id="{help_id}"]')
    expect(turned.get_by_text("How to play Pig")).to_be_in_viewport(ratio=0.95)


def type_as_ann(visitor):
    visitor.view_as("Ann")
    visitor.send("/craps bet bet:field amount:1")
    visitor.sees("Ann bets 1 on field")
    visitor.send("/admin credits player:@Ann amount:5")
    visitor.sees("/admin credits is for admins")
    visitor.view_as("Jeff")
    visitor.send("/admin settings craps:True allow_channel:#dice")
    visitor.sees("Jeff used")
    visitor.send("/stats player:@Ann")
    visitor.sees("Jeff used")
    visitor.sees("Ann")


def throw_a_party(visitor):
    """With the clock standing still, it goes on as soon as both have chosen."""
    visitor.send("/pig party")
    visitor.view_as("Ann")
    visitor.press("Join")
    visitor.view_as("Jeff")
    visitor.press("Start")
    visitor.press("Hold")
    expect(visitor.newest).to_contain_text("Chosen: 1 of 2")
    visitor.view_as("Ann")
    visitor.send("/hold")
    expect(visitor.channel).to_contain_text("Jeff and Ann hold and bank")
    visitor.view_as("Jeff")


def hold_a_knockout(visitor):
    """With no clock to tick, and no thread to play in."""
    visitor.send("/tournament open game:pig target:2 role:@Champion")
    for name, *labels in (("Ann", "Join"), ("Jeff", "Join", "Start", "Ready"), ("Ann", "Ready")):
        visitor.view_as(name)
        for label in labels:
            visitor.press(label)
    expect(visitor.newest).to_contain_text("Roll")
    for name in islice(cycle(("Ann", "Jeff")), 40):
        if "wins the match" not in visitor.channel.inner_text():
            visitor.view_as(name)
            visitor.send("/pig roll")
    expect(visitor.newest).to_contain_text("The role @Champion goes with the title")
    visitor.view_as("Jeff")


def be_refused_as_a_stranger(page):
    address = urlsplit(page.url)
    api, key = f"http://{address.netloc}/api", {"X-Simcord-Capability": address.fragment}
    typed = {"kind": "send_message", "content": "/xyzzy"}
    assert page.request.post(f"{api}/action", data=typed).status == 401
    foreign = key | {"Origin": "http://elsewhere.invalid"}
    assert page.request.post(f"{api}/pages", data="{}", headers=foreign).status == 401
    assert page.request.post(f"{api}/pages", data="{}", headers=key).ok


@pytest.mark.slow
@needs_a_browser
def test_a_visit_to_the_demo(demo_url):
    """One test, since starting the demo and the browser costs more than any step."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
        page = browser.new_page(viewport=PHONE)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        expect.set_options(timeout=30_000)
        visitor = Visitor(page)
        act_while_the_page_loads(visitor, demo_url)
        visitor.settle()
        expect(page.locator("#viewer-picker option")).to_have_text(["Jeff", "Ann", "Bob"])
        be_refused_as_a_stranger(page)

        play_pig_by_typing(visitor)
        make_mistakes_and_chat(visitor)
        read_help(visitor)
        visitor.send("/craps bet bet:pass amount:1")
        pick_a_command_from_the_list(visitor)
        pick_the_same_bet_twice(visitor)
        turn_a_page_far_above(visitor)
        assert visitor.channel.evaluate("list => list.scrollWidth <= list.clientWidth")

        page.set_viewport_size(DESKTOP)
        page.reload()
        visitor.settle()
        type_as_ann(visitor)
        visitor.send("/pig stop")
        hold_a_knockout(visitor)
        throw_a_party(visitor)
        read_help(visitor)
        pick_a_command_from_the_list(visitor)
        visitor.press("Bet")
        expect(visitor.newest.get_by_role("combobox").first).to_be_in_viewport()

        expect(visitor.channel).not_to_contain_text("xyzzy")
        assert errors == []
