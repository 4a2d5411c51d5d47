"""Limits on work and memory, counted and not timed, so that results repeat."""

STEPS_PER_OPERATION = 150
"""What one turn of a Python loop costs, in the kernel's steps of about a nanosecond."""

MAX_STORED_COUNTS = 1_000_000
"""About 150 MB."""


class OverBudget(Exception):
    pass


class Budget:
    def __init__(self, steps: int) -> None:
        self._limit = steps
        self._stored = 0
        self.spent = 0

    def spend(self, operations: int) -> None:
        self.spent += operations * STEPS_PER_OPERATION
        if self.spent > self._limit:
            raise OverBudget

    def store(self, counts: int) -> None:
        self._stored += counts
        if self._stored > MAX_STORED_COUNTS:
            raise OverBudget
