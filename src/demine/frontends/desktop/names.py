"""What the window calls modes and boards."""

from demine.engine.rules import CLASSIC, FLAGS
from demine.engine.size import Size, preset
from demine.session.sweep import Sweep

MODE_NAMES = {CLASSIC.name: "Normal", FLAGS.name: "Flags"}
SIZES = {name: preset(name) for name in ("easy", "hard", "expert")}


def size_key(size: Size) -> str:
    return next((name for name, each in SIZES.items() if each == size), "custom")


def describe(sweep: Sweep) -> str:
    size = sweep.game.layout.size
    board = sweep.dealing.variant(f"{size_key(size).title()} {size}")
    return f"{MODE_NAMES[sweep.game.rules.name]}, {board}"


def variant_name(variant: str) -> str:
    """A stored variant, under the start screen's name for its board."""
    board, comma, rest = variant.partition(",")
    shown = next((name for name, size in SIZES.items() if size.name == board), board)
    return shown.capitalize() + comma + rest
