"""MBF (Minesweeper X) and ABF (Arbiter): columns, rows, the mine count and each mine."""

import struct

from demine.engine.layout import Layout
from demine.formats.binary import Cursor, check_sides

_HEADER = struct.Struct(">BBH")


def recognises(data: bytes) -> bool:
    """There is no signature, but the length and every mine must agree with the header."""
    if len(data) <= _HEADER.size:
        return False
    cols, rows, mines = map(int, _HEADER.unpack_from(data))
    return (
        len(data) == _HEADER.size + 2 * mines and max(data[4::2]) < cols and max(data[5::2]) < rows
    )


def read(data: bytes) -> Layout:
    cursor = Cursor(data, "MBF")
    cols, rows, mines = _HEADER.unpack(cursor.take(_HEADER.size, "the header"))
    layout = cursor.mine_list(cursor.size(rows, cols, mines))
    if cursor.at < len(data):
        raise cursor.error("the file goes on after its last mine")
    return layout


def write(layout: Layout) -> bytes:
    check_sides(layout.grid, "MBF", ".txt")
    cells = map(layout.grid.cell, layout.mine_indices())
    mines = b"".join(bytes((col, row)) for row, col in cells)
    return _HEADER.pack(layout.cols, layout.rows, layout.mines) + mines
