"""A long change as many short commits, since every move waits for the same writer."""

from typing import Any

from data.database import Database, Statement

ROWS = 500


class Portions:
    """Statements are committed in order, but not together. Call `flush` after the last."""

    def __init__(self, db: Database, *guards: Statement) -> None:
        self._db = db
        self._guards = guards  # Of each commit.
        self._statements: list[Statement] = []
        self._rows = 0

    async def add(self, statement: Statement, rows: int = 1) -> None:
        self._statements.append(statement)
        self._rows += rows
        if self._rows >= ROWS:
            await self.flush()

    async def add_for_moves(self, log_id: int, sql: str, *parameters: Any) -> None:
        """`sql` ends in a condition on moves. It is run on one stretch of the log at a time."""
        moves = "FROM moves WHERE log_id = ?"
        ends = f"SELECT (SELECT min(number) {moves}), (SELECT max(number) {moves})"
        [(first, last)] = await self._db.fetch(ends, log_id, log_id)
        narrowed = f"{sql} AND log_id = ? AND number >= ? AND number < ?"
        for start in range(first, last + 1, ROWS) if first is not None else ():
            stretch = Statement(narrowed, (*parameters, log_id, start, start + ROWS))
            await self.add(stretch, min(ROWS, last + 1 - start))

    async def delete(self, table: str, key: str, condition: str, *parameters: Any) -> None:
        some = f"SELECT {key} FROM {table} WHERE {condition} LIMIT {ROWS}"
        while await self._db.fetch(some, *parameters):
            sql = f"DELETE FROM {table} WHERE ({key}) IN ({some})"
            await self.add(Statement(sql, parameters), ROWS)

    async def flush(self) -> None:
        statements, self._statements, self._rows = self._statements, [], 0
        if statements:
            async with self._db.portion_turn:
                await self._db.commit([*self._guards, *statements])
