"""A hall's channel in simcord's preview, in Chromium at the size of a phone."""

import os
import shutil
from contextlib import asynccontextmanager
from functools import partial

import pytest
from playwright.async_api import async_playwright

from bot.app.demo import emoji_assets
from bot.app.demo.proxy import proxy

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
PHONE = {"width": 390, "height": 844}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
needs_a_browser = pytest.mark.skipif(
    not BROWSER and not os.environ.get("CI"), reason="Chromium is not installed"
)


async def _as_it_is(action, _):
    return action


@asynccontextmanager
async def phone(hall, player, **options):
    """Gives a function that shows the channel as it stands, and returns the page."""
    assets = emoji_assets(hall.bot.emojis_ready)
    async with (
        hall.env.preview(
            player.channel, viewers=[player.actor], layout="channel", assets=assets
        ) as preview,
        proxy(preview.url, _as_it_is) as url,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
        page = await browser.new_page(**{"viewport": PHONE, **options})

        async def look():
            await preview.refresh()
            await (page.reload if page.url == url else partial(page.goto, url))()
            await page.wait_for_function("() => window.simcordPreview?.ready")
            return page

        yield look
        await browser.close()
