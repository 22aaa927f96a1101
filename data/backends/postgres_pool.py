"""Connections to PostgreSQL. libpq reads the URL, so every option means what it does to `psql`.

psycopg's own pool reconnects in the background, so a player would wait out an outage, and never
learn its cause. This one connects on demand.
"""

import asyncio
import os
import re
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.types.numeric import Int8BinaryDumper

from data.database import Row, StorageError, Unavailable

CONNECTIONS = 12  # Long reads, such as exports, hold up to eight.
PATIENCE_SECONDS = 10
MALFORMED = (  # It quotes nothing, since any part of a malformed URL may be the password.
    "The PostgreSQL URL is malformed. Write it as postgresql://user:password@host:port/name"
    " and percent-encode any @ : / ? # % [ ] in the password."
)

Connection: TypeAlias = psycopg.AsyncConnection[Row]


def _options_in(url: str) -> dict[str, Any]:
    """libpq's own messages quote what they could not read."""
    after_login = re.sub(r"^\w+://([^@/]*@)?", "", url)
    try:
        options = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError) as error:
        unknown = re.search(r'invalid URI query parameter: "(\w+)"', str(error))
        if unknown and "@" not in after_login:
            raise StorageError(f"The PostgreSQL URL has an unknown option, {unknown[1]}.") from None
        raise StorageError(MALFORMED) from None
    ports = str(options.get("port", ""))
    if "@" in after_login.partition("?")[0] or not re.fullmatch("[0-9,]*", ports):
        raise StorageError(MALFORMED)
    return options


class Pool:
    def __init__(self, url: str) -> None:
        self._options = options = _options_in(url)
        port = f":{options['port']}" if "port" in options else ""
        self.name = f"postgresql://{options.get('host', '')}{port}/{options.get('dbname', '')}"
        options.setdefault("connect_timeout", os.environ.get("PGCONNECT_TIMEOUT", PATIENCE_SECONDS))
        options.setdefault("fallback_application_name", "dicehall")
        options["client_encoding"] = "utf8"
        # The OpenSSL inside psycopg's wheel looks for the system's certificates in the wrong place.
        wants_them = options.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system"
        if wants_them and (bundle := ssl.get_default_verify_paths().cafile):
            os.environ.setdefault("SSL_CERT_FILE", bundle)
        self._losses = self._lent = 0
        self._idle: list[Connection] = []
        self._room = asyncio.Semaphore(CONNECTIONS)
        self._is_open = True

    @asynccontextmanager
    async def borrow(self, seconds: float | None = PATIENCE_SECONDS) -> AsyncIterator[Connection]:
        """One that comes back in a transaction is dropped, which rolls that back."""
        try:
            async with asyncio.timeout(seconds):
                await self._room.acquire()
        except TimeoutError:
            raise Unavailable(f"Cannot use the database {self.name}: no answer in time.") from None
        loop, connection, timer = asyncio.get_running_loop(), None, None
        try:
            self._drop_the_dead()
            connection = self._idle.pop() if self._idle else await self._connect()
            self._lent += 1
            if seconds:
                timer = loop.call_later(seconds, _cut, connection)
            yield connection
        except psycopg.Error as error:
            cause = " ".join(str(error).split()) if connection is None else str(error)
            cause = cause.partition("\n")[0].rstrip(".")
            if timer and timer.when() <= loop.time():
                cause = "no answer in time"
            raise Unavailable(f"Cannot use the database {self.name}: {cause}.") from None
        finally:
            self._room.release()
            if timer:
                timer.cancel()
            if connection is not None:
                await self._put_back(connection)

    async def close(self) -> None:
        self._is_open = False
        while self._idle:
            await self._idle.pop().close()

    def losses(self) -> int:
        """How often the server has gone away, up to this very moment."""
        self._drop_the_dead()
        return self._losses

    def _drop_the_dead(self) -> None:
        while self._idle:
            with suppress(psycopg.OperationalError):
                for _ in ("the server's goodbye", "the end of the stream"):
                    self._idle[-1].pgconn.consume_input()
                return
            self._idle.pop().pgconn.finish()
            # While another works, this one was only closed for lying idle.
            self._losses += not self._lent

    async def _put_back(self, connection: Connection) -> None:
        self._lent -= 1
        self._losses += connection.broken
        if self._is_open and connection.pgconn.transaction_status == TransactionStatus.IDLE:
            self._idle.append(connection)
        else:
            await connection.close()

    async def _connect(self) -> Connection:
        connection: Connection = await psycopg.AsyncConnection.connect(
            autocommit=True,
            prepare_threshold=None,
            cursor_factory=psycopg.AsyncRawCursor,
            **self._options,
        )
        # Or a statement would be prepared anew for each mix of small and large numbers.
        connection.adapters.register_dumper(int, Int8BinaryDumper)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                pid = await (await connection.execute("SELECT pg_backend_pid()")).fetchone()
        except BaseException as error:
            await connection.close()
            if isinstance(error, TimeoutError):
                raise psycopg.OperationalError("no answer in time") from None
            raise
        # A pooler such as PgBouncer greets a client with a process id of its own making. Behind
        # one, each transaction may get another connection, which lacks this one's statements.
        if pid == (connection.info.backend_pid,):
            connection.prepare_threshold = 1
        return connection


def _cut(connection: Connection) -> None:
    """Fails whatever waits on it. Cancelling would first wait to tell a server that is silent."""
    with (
        suppress(OSError, psycopg.Error),
        socket.socket(fileno=socket.dup(connection.fileno())) as link,
    ):
        link.shutdown(socket.SHUT_RDWR)
