"""The few values in which the four mine games differ."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rules:
    name: str
    flags_limited: bool = False
    """There are only as many flags as mines."""
    flags_can_win: bool = False
    """A flag on every mine wins."""
    last_flag_can_lose: bool = False
    """Planting the last flag loses unless it wins."""
    counts_only_right_flags: bool = False
    """The counter falls only for a flag that is on a mine."""
    flags_block_opening: bool = True
    chords: bool = True
    loss_shows_every_mine: bool = True
    flag_word: str = "flag"


CLASSIC = Rules("classic")
FLAGS = Rules("flags", flags_limited=True, flags_can_win=True, last_flag_can_lose=True)
CAMPAIGN = Rules(
    "campaign",
    flags_limited=True,
    flags_can_win=True,
    counts_only_right_flags=True,
    loss_shows_every_mine=False,
    flag_word="mark",
)
BOMBERMAN = Rules(
    "bomberman", flags_limited=True, flags_can_win=True, flags_block_opening=False, chords=False
)

RULES = {rules.name: rules for rules in (CLASSIC, FLAGS, CAMPAIGN, BOMBERMAN)}
MODES = {rules.name: rules for rules in (CLASSIC, FLAGS)}
"""The rules that a player can choose for a single board of any size."""
