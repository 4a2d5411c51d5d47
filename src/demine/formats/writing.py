"""Saving a game, a layout or a position in the format that a file's extension names."""

import errno
import os
import secrets
from pathlib import Path

from demine.engine.errors import FormatError
from demine.engine.move import Status
from demine.engine.position import Position
from demine.engine.record import Record
from demine.formats import evf, mbf, mine, rawvf
from demine.formats.boards import Board, start_line
from demine.formats.files import name_of
from demine.formats.mine import MarkedPosition
from demine.formats.recognition import extension

EXTENSIONS = (".rawvf", ".evf", ".mbf", ".abf", ".mine", ".txt")

Writable = Record | Board | MarkedPosition | Position


def format_of(name: str) -> str:
    if extension(name) not in EXTENSIONS:
        raise FormatError(
            f"{name_of(name)}: the extension names the format to write: {', '.join(EXTENSIONS)}"
        )
    return extension(name)


def encode(found: Writable, form: str) -> bytes:
    """`form` is one of `EXTENSIONS`."""
    if form in (".rawvf", ".evf"):
        if not isinstance(found, Record):
            raise FormatError(f"a layout or position holds no moves, so it cannot become {form}")
        return evf.write(found) if form == ".evf" else rawvf.write(found)
    if form == ".mine":
        if isinstance(found, Board):
            return mine.write_layout(found.layout)
        if isinstance(found, MarkedPosition):
            return mine.write_position(found.position, found.marked)
        return mine.write_position(_last_position(found) if isinstance(found, Record) else found)
    if form == ".txt" and isinstance(found, MarkedPosition | Position):
        seen = found if isinstance(found, Position) else found.position
        return f"Mines: {seen.mines}\n{seen}\n".encode()
    if isinstance(found, Position):
        raise FormatError(f"a position does not say where the mines are, which {form} needs")
    layout = found.layout() if isinstance(found, MarkedPosition) else found.layout
    if form != ".txt":
        return mbf.write(layout)
    title = f"{start_line(found.start)}\n" if isinstance(found, Board) and found.start else ""
    return f"{title}{layout}\n".encode()


def save(name: str, data: bytes) -> None:
    """Leaves the whole new file, or else whatever was there."""
    # Resolved, so that a link stays a link.
    path = Path(os.path.realpath(name))
    draft = path.parent / f".demine-{secrets.token_hex(8)}"
    try:
        if path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "it is a folder or a device, not a file")
        with draft.open("xb") as file:
            try:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                if path.is_file():
                    draft.chmod(path.stat().st_mode)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as fault:
        raise OSError(f"{name_of(name)}: cannot be written: {fault.strerror}") from None


def _last_position(record: Record) -> Position:
    game = record.game()
    if game.status is not Status.WON:
        return game.position
    return Position(game.grid.rows, game.grid.cols, game.layout.mines, game.faces())
