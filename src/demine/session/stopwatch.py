"""A game's clock."""

from time import monotonic


class Stopwatch:
    def __init__(self, ms: int = 0) -> None:
        self._banked_ms = ms
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        if self._since is None:
            return self._banked_ms
        return self._banked_ms + int((monotonic() - self._since) * 1000)

    def start(self) -> None:
        if self._since is None:
            self._since = monotonic()

    def stop(self, at_ms: int | None = None) -> None:
        self._banked_ms = self.ms if at_ms is None else at_ms
        self._since = None
