import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

import pytest

from data import schema
from data.backends.postgres_pool import Pool
from data.database import StorageError, Unavailable
from data.store import open_store
from tests.support.postgres import drop_connections


@asynccontextmanager
async def cut_at_commit(url, reaches_server):
    """A relay that, once armed, drops the connection that sends the next COMMIT."""
    parts, armed = urlsplit(url), []

    async def relay(client_reads, client_writes):
        server_reads, server_writes = await asyncio.open_connection(parts.hostname, parts.port)

        async def answers():
            while data := await server_reads.read(65536):
                client_writes.write(data)

        answering = asyncio.create_task(answers())
        while data := await client_reads.read(65536):
            if armed and b"COMMIT" in data:
                armed.clear()
                answering.cancel()
                client_writes.close()
                await asyncio.sleep(0.3)  # The look-up starts while the outcome is still open.
                server_writes.write(data if reaches_server else b"")
                break
            server_writes.write(data)
        answering.cancel()
        server_writes.close()
        client_writes.close()

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        yield url.replace(f":{parts.port}/", f":{port}/") + "?sslmode=disable", armed


@pytest.mark.parametrize("reaches_server", [True, False])
async def test_a_commit_with_no_answer_is_looked_up(postgres_url, reaches_server):
    async with cut_at_commit(postgres_url, reaches_server) as (url, armed), open_store(url) as db:
        armed.append(True)
        [result] = await asyncio.gather(
            db.commit([schema.write_meta("a", 1)]), return_exceptions=True
        )
        assert not armed
        assert result is None if reaches_server else isinstance(result, Unavailable)
        assert await schema.read_meta(db, "a") == ("1" if reaches_server else None)
        await db.commit([schema.write_meta("b", 2)])


async def test_processes_that_start_together_migrate_once(postgres_url):
    async with AsyncExitStack() as stack:
        opened = await asyncio.gather(
            *(stack.enter_async_context(open_store(postgres_url)) for _ in range(4))
        )
        assert await schema.read_meta(opened[0], "format") == str(len(schema.MIGRATIONS))


@pytest.mark.parametrize(
    "password",
    [
        *("hunter2", "hunter2/x", "hunter2@x", "x@hunter2", "hunter2#x", "[hunter2]", "hunter2?x"),
        *("1/hunter2", "1/x?hunter2=y", "hunter2%zz", "hunter2%ff", "hunter2 x"),
    ],
)
async def test_no_error_quotes_the_password(postgres_server, password):
    url = f"postgresql://dicehall:{password}@127.0.0.1:{postgres_server.port}/postgres"
    with pytest.raises(StorageError) as failure:
        await open_store(url).__aenter__()
    assert "hunter2" not in str(failure.value) and failure.value.__cause__ is None


async def test_a_connection_that_the_server_dropped_costs_no_move(postgres_url):
    async with open_store(postgres_url) as db:
        drop_connections(postgres_url)
        await db.commit([schema.write_meta("a", 1)])
        assert (await schema.read_meta(db, "a"), db.reconnections) == ("1", 1)


async def test_a_server_that_does_not_answer_is_given_up_on(postgres_url):
    pool = Pool(postgres_url)
    with pytest.raises(Unavailable, match="no answer in time"):
        async with pool.borrow(0.05) as connection:
            await connection.execute("SELECT pg_sleep(1000)")


async def test_a_spare_connection_that_is_closed_for_idling_is_no_reconnection(postgres_url):
    pool = Pool(postgres_url)
    async with pool.borrow() as busy:
        async with pool.borrow() as spare:
            pid = spare.info.backend_pid
        await busy.execute("SELECT pg_terminate_backend($1::int, 30000)", (pid,))
        assert pool.losses() == 0 and spare.closed
    await pool.close()
