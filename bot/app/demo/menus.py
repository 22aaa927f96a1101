"""Empties the page's menus after each pick, as Discord does when it redraws a message.

The page keeps a pick for as long as a menu's key is the same, and ignores the same pick again.
The key comes from the menu's place in its message, so a new custom id does not change it.
"""

import json
from typing import Any

from discord import ComponentType


class MenuKeys:
    def __init__(self) -> None:
        self._picks = 0

    def mark(self, snapshot: str) -> str:
        return json.dumps(json.loads(snapshot, object_hook=self._mark_menu))

    def unmark(self, action: dict[str, Any]) -> dict[str, Any]:
        if action["kind"] != "select":
            return action
        self._picks += 1
        return action | {"control_key": action["control_key"].partition("#")[0]}

    def _mark_menu(self, part: dict[str, Any]) -> dict[str, Any]:
        if self._picks and "control_key" in part and part.get("type") == ComponentType.select.value:
            part["control_key"] += f"#{self._picks}"
        return part
