"""Parts of a board. A part has fewer numbers to satisfy, so what it proves holds for the whole."""

from demine.engine.face import is_open
from demine.solver.solution import UNREAD, Board

_WITHOUT_NUMBERS = bytes(UNREAD if is_open(face) else face for face in range(256))


def crop(board: Board, top: int, left: int, bottom: int, right: int) -> Board:
    """The rectangle without its bottom row and right column, with a free total.

    Numbers that touch a cell outside it are left unread.
    """
    top, left = max(top, 0), max(left, 0)
    bottom, right = min(bottom, board.rows), min(right, board.cols)
    cols, starts = right - left, range(top * board.cols, bottom * board.cols, board.cols)
    faces = bytearray().join(board.faces[start + left : start + right] for start in starts)
    edges = (
        (top > 0, slice(0, cols)),
        (bottom < board.rows, slice(-cols, None)),
        (left > 0, slice(0, None, cols)),
        (right < board.cols, slice(cols - 1, None, cols)),
    )
    for is_cut, edge in edges:
        if is_cut:
            faces[edge] = faces[edge].translate(_WITHOUT_NUMBERS)
    return Board(bottom - top, cols, bytes(faces), None, board.odds)
