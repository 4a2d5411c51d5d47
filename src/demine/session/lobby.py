"""Starting and finding a server's games: ordinary, shared and daily."""

import time
from datetime import UTC, datetime

from demine.engine.deal import FirstClick, deal
from demine.engine.game import BOMBERMAN_SIZE
from demine.engine.record import Record
from demine.engine.rules import BOMBERMAN, CLASSIC, MODES, Rules
from demine.engine.size import PRESETS, Size
from demine.formats import share_code
from demine.session.choice import Choice, check_fits_a_screen
from demine.session.dealing import Dealing
from demine.session.hosted import daily_variant, first_state
from demine.session.records import played_on
from demine.session.seeds import fresh_seed
from demine.store.entry import Result
from demine.store.hosted import HostedStore

DAILY_SIZE = PRESETS["intermediate"]
UNTOUCHED_SECONDS = 3600
"""How long a game without a move is kept."""
LEADERS = 20


def today() -> str:
    return datetime.now(UTC).date().isoformat()


class Lobby:
    """Each method that starts a game returns its id."""

    def __init__(self, store: HostedStore) -> None:
        self.store = store

    def start(self, player: str, choice: Choice) -> int:
        return self._add(player, choice.size, choice.rules, choice.dealing())

    def start_bomberman(self, player: str) -> int:
        layout = deal(BOMBERMAN_SIZE, fresh_seed())
        return self._add(player, layout.size, BOMBERMAN, Dealing(layout=layout))

    def start_shared(self, player: str, code: str, rules: Rules, day: str | None = None) -> int:
        layout, start = share_code.decode(code)
        check_fits_a_screen(layout.size)
        return self._add(player, layout.size, rules, Dealing(layout=layout, start=start), day)

    def play_on(self, player: str, record: Record) -> int:
        """An assisted game, from the record's last position that had not ended."""
        game, dealing = played_on(record, len(record.moves))
        return self.store.add(first_state(player, game, dealing, time.time()))

    def start_daily(self, player: str) -> int:
        """The player's ranked try, new or still running; after that, practice."""
        day = today()
        tried = self.store.daily_try(player, day)
        if tried and tried.summary.result is Result.LEFT:
            return tried.receipt.id
        return self.start_shared(player, self._daily_code(day), CLASSIC, None if tried else day)

    def _daily_code(self, day: str) -> str:
        # From a secret seed, not the date: the source is public.
        code = self.store.daily_code(day)
        while code is None:
            start = DAILY_SIZE.grid.centre
            dealing = Dealing(FirstClick.OPENING, no_guess=True)
            layout = dealing.no_guess_layout(DAILY_SIZE, start, fresh_seed())
            code = self.store.daily_code(day, offered=share_code.encode(layout, start))
        return code

    def _add(
        self, player: str, size: Size, rules: Rules, dealing: Dealing, day: str | None = None
    ) -> int:
        game = dealing.new_game(size, rules)
        return self.store.add(first_state(player, game, dealing, time.time(), day))

    def running_game(self, player: str) -> int | None:
        """The player's latest game, unless it has ended."""
        latest = self.store.latest(player, MODES)
        return latest.receipt.id if latest and latest.summary.result is Result.LEFT else None

    def leaders(self, choice: Choice) -> list[tuple[str, str, int]]:
        variant = choice.dealing().variant(choice.size.name)
        return self.store.leaders(choice.rules.name, variant, LEADERS)

    def daily_leaders(self) -> list[tuple[str, str, int]]:
        return self.store.leaders(CLASSIC.name, daily_variant(today()), LEADERS)

    def tidy(self) -> None:
        self.store.drop_untouched(before=time.time() - UNTOUCHED_SECONDS)
