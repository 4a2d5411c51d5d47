from tests.support.boards import board

_CELL_PIXELS = 16


def rawvf(drawing, clicks, player):
    """A replay file of left clicks, each `(seconds, (row, col))`."""
    rows = [row.replace(".", "0") for row in board(drawing)]
    lines = [f"Player: {player}", f"Width: {len(rows[0])}", f"Height: {len(rows)}"]
    lines += [f"Mines: {drawing.count('*')}", "Board:", *rows, "Events:"]
    for seconds, (row, col) in clicks:
        place = f"({col * _CELL_PIXELS} {row * _CELL_PIXELS})"
        lines += [f"{seconds:.3f} {button} {place}" for button in ("lc", "lr")]
    return "\n".join([*lines, ""]).encode()
