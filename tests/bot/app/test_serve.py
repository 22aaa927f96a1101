import discord
import pytest
from aiohttp import web

from bot.app import serve
from bot.app.config import Config, ConfigError
from tests.support.tls import self_signed, server_context


@pytest.mark.parametrize("name", [".env.txt", ".env.TXT", "env"])
async def test_a_misnamed_settings_file_is_pointed_out(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("DISCORD_TOKEN=abc")
    with pytest.raises(ConfigError, match=f"a file named {name}, .* rename it to .env"):
        await serve.serve(Config())


async def test_a_missing_root_certificate_is_not_called_a_network_fault(tmp_path, monkeypatch):
    runner = web.AppRunner(web.Application())
    await runner.setup()
    context = server_context(*self_signed(tmp_path))
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{runner.addresses[0][1]}")
    try:
        with pytest.raises(ConfigError, match=r"certificate \(self.signed.*Install Certificates"):
            await serve.serve(Config("abc", str(tmp_path / "dicehall.db")))
    finally:
        await runner.cleanup()
