"""What an import contract cannot see, since cogs do import `data`'s plain values."""

import ast
from pathlib import Path

COGS = Path(__file__).parents[2] / "cogs"


def test_no_cog_touches_the_database():
    users = {"db": [], "engine": []}
    for path in COGS.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute) and node.attr in users:
                users[node.attr].append(f"{path.relative_to(COGS)}:{node.lineno}")
    assert users["engine"] and users["db"] == []
