"""The URLs that hosts are given, against a real server and a real PgBouncer."""

import asyncio
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from benchmarks.standin.postgres import PASSWORD, Server, free_port
from benchmarks.standin.process import until
from bot.cli import database
from bot.games.pig import PIG
from bot.games.pig.actions import Roll, Start
from data.database import StorageError
from data.store import connect, open_store
from tests.support.engine import Bench
from tests.support.tls import self_signed, server_context

ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(autouse=True)
def bare_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)


async def ask(url, sql="SELECT 1"):
    async with connect(url) as db:
        return (await db.fetch(sql))[0][0]


async def refusal(url):
    with pytest.raises(StorageError) as refused:
        await ask(url)
    assert PASSWORD not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://dicehall:{password}@127.0.0.1:{closed},127.0.0.1:{port}/postgres",
        "postgres://dicehall:{password}@[::1]:{closed},127.0.0.1:{port}/postgres?"
        "target_session_attrs=read-write",
        "postgresql:///postgres?host=127.0.0.1,127.0.0.1&port={closed},{port}&user=dicehall"
        "&password={password}",
        "postgresql://dicehall:{password}@/postgres?hostaddr=127.0.0.1&port={port}",
        "postgresql://nobody:{password}@127.0.0.1:{port}/none?user=dicehall&dbname=postgres",
        "{url}?connect_timeout=5&gssencmode=disable&channel_binding=prefer&sslsni=1&",
        "{url}?sslrootcert=unused.pem",
        "{url}?require_auth=scram-sha-256&keepalives=1&load_balance_hosts=random",
    ],
)
async def test_what_psql_takes_connects(postgres_server, caplog, url):
    known = {"password": PASSWORD, "port": postgres_server.port, "url": postgres_server.url}
    assert await ask(url.format(closed=free_port(), **known)) == 1
    assert not caplog.records


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("", "application_name", "dicehall"),
        ("application_name=a+b@c", "application_name", "a+b@c"),
        ("options=-c%20work_mem%3D5MB", "work_mem", "5MB"),
        ("options=-csearch_path%3Ddice", "search_path", "dice"),
    ],
)
async def test_settings_reach_the_server(postgres_server, query, setting, value):
    assert await ask(f"{postgres_server.url}?{query}", f"SHOW {setting}") == value


async def test_a_silent_host_is_passed_over(postgres_server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        both = f"@127.0.0.1:{silent.getsockname()[1]},"
        assert await ask(postgres_server.url.replace("@", both) + "?connect_timeout=1") == 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("require_auth=md5", 'authentication method requirement "md5" failed'),
        ("gssencmode=require", "GSSAPI"),
        ("sslmode=always", "sslmode"),
        ("sslmode=disable&channel_binding=require", "channel binding required"),
        ("channel_binding=require", "channel binding required"),
        ("ssl=true", "SSL was required"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmod=require", "unknown option, sslmod"),
        ("search_path=dice", "unknown option, search_path"),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_named(postgres_server, query, cause):
    assert cause in await refusal(f"{postgres_server.url}?{query}")


async def test_so_is_one_from_the_environment(postgres_server, monkeypatch):
    monkeypatch.setenv("PGREQUIREAUTH", "md5")
    assert '"md5" failed' in await refusal(postgres_server.url)


@pytest.fixture(scope="module")
def hosted(postgres_server, tmp_path_factory):
    """A server with TLS, and its certificate."""
    certificate, key = self_signed(tmp_path_factory.mktemp("tls"))
    with Server(tls=(certificate, key)) as server:
        yield server.url, certificate


async def test_a_hosted_servers_url_starts_over_tls(hosted, tmp_path, monkeypatch):
    url, certificate = hosted
    assert await ask(f"{url}?sslmode=require&channel_binding=require", ENCRYPTED)
    assert await ask(f"{url}?sslmode=verify-full&sslrootcert={certificate}", ENCRYPTED)
    assert "sslrootcert=system" in await refusal(f"{url}?sslmode=verify-full")
    monkeypatch.setenv("SSL_CERT_FILE", str(self_signed(tmp_path)[0]))
    assert "certificate verify failed" in await refusal(f"{url}?sslrootcert=system")
    monkeypatch.delenv("SSL_CERT_FILE")
    system = ssl.get_default_verify_paths()._replace(cafile=str(certificate))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: system)
    assert await ask(f"{url}?sslrootcert=system", ENCRYPTED)


async def test_channel_binding_keeps_the_password_from_a_server_that_asks_for_it(tmp_path):
    heard = []

    async def impostor(reads, writes):
        await reads.readexactly(8)
        writes.write(b"S")
        await writes.start_tls(server_context(*self_signed(tmp_path)))
        heard.append(await reads.read(1000))
        writes.write(b"R" + (8).to_bytes(4) + (3).to_bytes(4))  # "Send the password in clear."
        heard.append(await reads.read(1000))
        writes.close()

    async with await asyncio.start_server(impostor, "127.0.0.1", 0) as server:
        url = f"postgresql://me:{PASSWORD}@127.0.0.1:{server.sockets[0].getsockname()[1]}/games"
        assert "channel binding" in await refusal(f"{url}?sslmode=require&channel_binding=require")
        await until(lambda: len(heard) == 2)
        assert PASSWORD.encode() not in b"".join(heard)
        await refusal(f"{url}?sslmode=require")
        assert PASSWORD.encode() in b"".join(heard)


@pytest.mark.skipif(os.name == "nt", reason="The unit is for Linux")
def test_the_systemd_unit_gives_libpq_a_home_that_is_not_hidden(hosted, tmp_path):
    def connects_from(home):
        program = (
            "import os, sys, psycopg; os.geteuid() or os.setuid(65534);"
            " sys.exit(psycopg.pq.PGconn.connect(sys.argv[1].encode()).status)"
        )
        command = [sys.executable, "-c", program, f"{hosted[0]}?sslmode=require"]
        return subprocess.run(command, env={"HOME": str(home)}, check=False).returncode == 0

    unit = (Path(__file__).parents[3] / "deploy" / "dicehall.service").read_text(encoding="utf-8")
    (tmp_path / "home").mkdir(mode=0)  # As ProtectHome=yes leaves /home.
    assert not connects_from(tmp_path / "home" / "dicehall")
    assert connects_from(re.search("(?m)^Environment=HOME=(.*)", unit)[1])


async def test_an_extensions_view_and_table_are_not_another_programs_data(postgres_url, tmp_path):
    with psycopg.connect(postgres_url) as connection:
        connection.execute(
            "CREATE EXTENSION pg_stat_statements; CREATE TABLE shapes AS SELECT 1;"
            " ALTER EXTENSION pg_stat_statements ADD TABLE shapes"
        )
    async with open_store(postgres_url):
        await database.back_up(postgres_url, tmp_path / "backup.db")


@pytest.fixture(params=["session", "transaction"])
async def pooled_url(request, postgres_url, tmp_path):
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        assert not os.environ.get("CI")
        pytest.skip("PgBouncer is not installed")
    direct, port = urlsplit(postgres_url), free_port()
    (tmp_path / "users").write_text(f'"dicehall" "{PASSWORD}"')
    (tmp_path / "pool.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={direct.port}\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = scram-sha-256\nauth_file = users\npool_mode = {request.param}\n"
        "server_round_robin = 1\n"
    )

    def listens():
        with closing(socket.socket()) as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    as_nobody = ["--user=nobody"] * (os.geteuid() == 0)
    with subprocess.Popen([program, *as_nobody, "pool.ini"], cwd=tmp_path) as pooler:
        try:
            await until(listens)
            yield postgres_url.replace(f":{direct.port}/", f":{port}/")
        finally:
            pooler.kill()


async def test_it_plays_through_pgbouncer(pooled_url, sqlite_path, tmp_path, dice):
    async with open_store(sqlite_path) as db:
        await Bench(db).play(PIG, 1, Start())
    await database.copy(sqlite_path, pooled_url)
    for total in (2, 4):
        async with open_store(pooled_url) as db, db.session(write=False) as held:
            await held.fetch("SELECT 1")  # So that the pooler has two connections to choose from.
            dice.script(2)
            assert (await Bench(db).play(PIG, 1, Roll())).after.state.turn_total == total
    await database.check(pooled_url)
    await database.back_up(pooled_url, tmp_path / "backup.db")
