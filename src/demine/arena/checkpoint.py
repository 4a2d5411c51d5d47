"""A run's totals so far, in a file, so that it can stop and go on."""

import json
import math
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from demine.arena.tally import Tally
from demine.arena.terms import Terms
from demine.engine.errors import DemineError, FormatError
from demine.solver import backend, bot

VERSION = 1
MAX_BYTES = 1 << 20


class Checkpoint:
    def __init__(self, path: Path, terms: Terms) -> None:
        self._path, self._bots = path, len(terms.bots)
        styles = [bot.STYLES[name] for name in terms.bots if backend.kernel and name in bot.STYLES]
        self._terms: dict[str, Any] = {
            "bots": list(terms.bots),
            "size": str(terms.size),
            "no-guess boards": (terms.logic or "any") if terms.no_guess else None,
            "first click": terms.first_click.value,
            "seed": terms.seed,
            "version of the built-in bots": list(map(asdict, styles)),
        }

    def load(self) -> list[Tally] | None:
        """None if there is no file yet. A file of another run, or of no run, is refused."""
        try:
            with self._path.open("rb") as file:
                kept = json.loads(file.read(MAX_BYTES))
            if kept["version"] > VERSION:
                raise FormatError(f"{self._path} is from a newer version of demine")
            for name, value in self._terms.items():
                if kept["terms"].get(name) != value:
                    raise FormatError(f"{self._path} is of another run: it differs in its {name}")
            tallies = [Tally() + Tally(**counts) for counts in kept["tallies"]]
            [games] = {tally.games for tally in tallies}
            if all(_is_sound(tally, games) for tally in tallies) and len(tallies) == self._bots:
                return tallies
        except FileNotFoundError:
            return None
        except DemineError:
            raise
        except OSError as fault:
            raise FormatError(f"cannot read {self._path}: {fault.strerror}") from None
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError, RecursionError):
            pass
        raise FormatError(f"{self._path} is not the state of an arena run, and is left as it is")

    def save(self, tallies: list[Tally]) -> None:
        kept = {"version": VERSION, "terms": self._terms, "tallies": list(map(asdict, tallies))}
        # Written aside and renamed, so that a killed run leaves the last whole state.
        draft = self._path.with_name(f"{self._path.name}.{os.getpid()}.tmp")
        try:
            draft.write_text(json.dumps(kept, indent=1))
            draft.replace(self._path)
        except OSError as fault:
            raise FormatError(f"cannot write {self._path}: {fault.strerror}") from None


def _is_sound(tally: Tally, games: int) -> bool:
    apart = tally.won_alone + tally.lost_alone
    counts = games, tally.wins, tally.won_alone, tally.lost_alone, apart, tally.forfeits
    is_counted = all(type(count) is int and 0 <= count <= games for count in counts)
    return is_counted and 0 <= tally.cpu_seconds < math.inf
