"""The URLs that hosts are given, against a real server and a real PgBouncer."""

import os
import shutil
import socket
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import asyncpg
import pytest

from benchmarks.standin.postgres import PASSWORD, Server, free_port
from benchmarks.standin.process import until
from bot.cli import database
from bot.games.pig import PIG
from bot.games.pig.actions import Roll, Start
from data.backends import postgres_url as urls
from data.database import StorageError
from data.store import connect, open_store
from tests.support.engine import Bench
from tests.support.tls import self_signed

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
        ("options=-c+work_mem%3D5MB", "work_mem", "5MB"),
        ("search_path=dice", "search_path", "dice"),
    ],
)
async def test_settings_reach_the_server(postgres_server, query, setting, value):
    assert await ask(f"{postgres_server.url}?{query}", f"SHOW {setting}") == value


async def test_a_silent_host_is_passed_over(postgres_server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        both = f"@127.0.0.1:{silent.getsockname()[1]},"
        assert await ask(postgres_server.url.replace("@", both) + "?connect_timeout=1") == 1


def test_a_password_is_read_as_libpq_reads_it():
    name, arguments = urls.read("postgresql://me:a#b?c+d:e%40@db.example/games")
    assert name == "postgresql://db.example/games"
    assert "password=a%23b%3Fc%2Bd%3Ae%40&" in arguments["dsn"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("require_auth=scram-sha-256", "cannot honour the option require_auth"),
        ("gssencmode=require", "cannot honour the option gssencmode"),
        ("sslcrldir=lists", "cannot honour the option sslcrldir"),
        ("sslmode=verify-full", "needs a root certificate. Add sslrootcert=system"),
        ("sslmode=verify-ca&sslrootcert=absent.pem", "Cannot read absent.pem"),
        ("sslmode=always", "sslmode"),
        ("sslmode=disable&channel_binding=require", "needs TLS"),
        ("channel_binding=require", "rejected SSL"),
        ("ssl=true", "rejected SSL"),
        ("ssl=require", "rejected SSL"),
        ("requiressl=true", "rejected SSL"),
        ("ssl=verify-full", "needs a root certificate"),
        ("ssl=verify-full&sslmode=prefer", "in place of ssl"),
        ("ssl=on", "in place of ssl"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmod=require", "sslmod"),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_named(postgres_server, query, cause):
    assert cause in await refusal(f"{postgres_server.url}?{query}")


async def test_so_is_one_from_the_environment(postgres_server, monkeypatch):
    monkeypatch.setenv("PGREQUIREAUTH", "scram-sha-256")
    assert "require_auth" in await refusal(postgres_server.url)


async def test_tuning_that_is_ignored_gets_a_warning(postgres_server, caplog):
    assert await ask(f"{postgres_server.url}?keepalives=1&load_balance_hosts=random") == 1
    assert "ignores keepalives, load_balance_hosts" in caplog.text


@pytest.mark.usefixtures("postgres_server")
async def test_a_hosted_servers_url_starts_over_tls(tmp_path, caplog, monkeypatch):
    certificate, key = self_signed(tmp_path)
    with Server(tls=(certificate, key)) as server:
        assert await ask(f"{server.url}?sslmode=require&channel_binding=require", ENCRYPTED)
        assert "no channel binding" in caplog.text
        assert await ask(f"{server.url}?sslmode=verify-full&sslrootcert={certificate}", ENCRYPTED)
        (tmp_path / "other").mkdir()
        monkeypatch.setenv("SSL_CERT_FILE", str(self_signed(tmp_path / "other")[0]))
        assert "certificate verify failed" in await refusal(f"{server.url}?sslrootcert=system")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert await ask(f"{server.url}?sslrootcert=system", ENCRYPTED)


async def test_an_extensions_view_and_table_are_not_another_programs_data(postgres_url, tmp_path):
    connection = await asyncpg.connect(postgres_url)
    await connection.execute(
        "CREATE EXTENSION pg_stat_statements; CREATE TABLE shapes AS SELECT 1;"
        " ALTER EXTENSION pg_stat_statements ADD TABLE shapes"
    )
    await connection.close()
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
