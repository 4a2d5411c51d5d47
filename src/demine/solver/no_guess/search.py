"""The search for a board: draw and reject, then repair."""

from typing import NamedTuple


class Order(NamedTuple):
    """The board that is wanted, in the terms that the kernel takes too."""

    rows: int
    cols: int
    mines: int
    start: int
    protected: list[int]
    easiest: int
    hardest: int
    draws: int
    steps: int
    key: tuple[int, int, int, int]
    seconds: float


def find(order: Order) -> tuple[bytes, int] | None:
    raise NotImplementedError
