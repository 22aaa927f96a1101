import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture
def demo_url(tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http\S+", demo.stdout.readline())[0]
        finally:
            demo.terminate()
    assert demo.returncode == 0 and not list(tmp_path.iterdir())


@pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="Chromium is not installed")
def test_pig_is_played_in_the_demo_at_phone_width(demo_url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
        page = browser.new_page(viewport={"width": 390, "height": 844})
        expect.set_options(timeout=30_000)
        page.goto(demo_url)
        channel = page.locator("#channel-message-list")
        expect(channel).to_contain_text("Welcome to Dicehall")
        expect(page.locator("#viewer-picker option")).to_have_text(["Jeff", "Ann", "Bob"])
        page.locator("#channel-composer-input").press_sequentially("/pig start")
        page.get_by_role("option", name="/pig start").click()
        send = page.locator("#channel-composer button[type=submit]:visible")
        expect(send).to_be_in_viewport(ratio=1)
        send.click()
        expect(channel).to_contain_text("Jeff (0 points)")
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(channel).to_contain_text(re.compile("Jeff rolled [1-6]"))
        assert channel.evaluate("list => list.scrollWidth <= list.clientWidth")
