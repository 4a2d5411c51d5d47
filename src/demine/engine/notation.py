"""Boards as text."""


def read_layout(text: str) -> list[bytes]:
    """One bytes value a row: 1 for a mine, 0 for none."""
    return [bytes(char == "*" for char in line if char != " ") for line in text.split("\n") if line.strip()]


def read_position(text: str) -> list[bytes]:
    """One bytes value a row, each byte a face."""
    return [bytes(".12345678#F".index(char) for char in line if char != " ") for line in text.split("\n") if line.strip()]
