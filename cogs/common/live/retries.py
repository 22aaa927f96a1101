"""When a post that failed is tried again."""

import secrets

PAUSES = (2, 10, 30, 120, 600)  # In seconds.


class Retries:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.failures = 0
        self.due_at: float | None = None
        self._nonce = ""

    @property
    def nonce(self) -> str:
        """The same for every try, so that Discord drops one whose answer alone was lost."""
        self._nonce = self._nonce or secrets.token_hex(8)
        return self._nonce

    def schedule(self, now: float, longest_pause: int = PAUSES[-1]) -> bool:
        """False once the tries are used up."""
        if self.failures == len(PAUSES):
            self.reset()
            return False
        self.due_at = now + min(PAUSES[self.failures], longest_pause)
        self.failures += 1
        return True
