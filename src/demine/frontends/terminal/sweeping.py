"""Classic and flags games, and the campaign."""

from typing import TYPE_CHECKING

from demine.engine.mouse import Button
from demine.engine.move import Status
from demine.frontends.terminal.board import Odds, Picture
from demine.frontends.terminal.play import LEAVING, PLAYING, Message, Play, clock_text
from demine.frontends.terminal.scene import Offer
from demine.session.campaign_table import CampaignTable
from demine.session.commands import STEPS, Command
from demine.session.report import Report, why_unranked
from demine.session.table import Table

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp
    from demine.solver.analysis import Analysis

REVIEWING = (Command.REVIEW, "review")


class Sweeping(Play):
    def __init__(self, app: "TerminalApp", table: Table) -> None:
        super().__init__(app)
        self.table = table
        self._odds: Analysis | None = None

    @property
    def title(self) -> str:
        sweep = self.table.sweep
        name = sweep.dealing.variant(sweep.game.layout.size.name).capitalize()
        return name + (", flags" if sweep.game.rules.last_flag_can_lose else "")

    @property
    def is_paused(self) -> bool:
        return self.table.is_paused

    def pause(self) -> None:
        self.table.pause()

    def resume(self) -> None:
        self.table.resume()

    def update(self) -> float | None:
        self.table.collect()
        clock = self.table.sweep.clock
        return 1 - clock.ms % 1000 / 1000 if clock.is_running else None

    # Drawing

    def picture(self) -> Picture:
        table = self.table
        # The last odds stay up until the next are ready, or every move would flicker.
        self._odds = table.odds or (self._odds if table.shows_odds and table.is_busy else None)
        return Picture.of(table.game, table.cursor, table.marks, self._odds)

    def meters(self) -> tuple[str, str]:
        return self.counter_text(self.table.game), clock_text(self.table.sweep.clock.ms // 1000)

    def message(self) -> Message:
        table, ink = self.table, self.app.ink
        if table.report:
            return self._ending(table.report)
        if table.is_paused:
            return []
        if table.is_bot_playing:
            stopping = f"Press {self.key_for(Command.BOT)} to stop the bot."
            news = table.notice or (table.hint.brief if table.hint else "")
            return [(news, ink.text), (stopping, ink.faint)]
        if table.notice:
            return [(table.notice, ink.text)]
        if hint := table.hint:
            more = f"{hint.brief} Press {self.key_for(Command.HINT)} again to read why."
            return [(hint.text if self.fits(hint.text) else more, ink.text)]
        if self._odds:
            return [(Odds.of(self._odds).legend, ink.text)]
        if table.game.start is None:
            return self._welcome()
        sweep = table.sweep
        return [(why_unranked(sweep.dealing.is_known), ink.faint)] if sweep.assisted else []

    def _welcome(self) -> Message:
        ink, dealing = self.app.ink, self.table.sweep.dealing
        words = f"Move with {self.moving_keys()} and press {self.key_for(Command.OPEN)}, or click."
        if dealing.no_guess and not dealing.layout:
            words += " You will never have to guess."
        if self.table.game.rules.last_flag_can_lose:
            words += " Flag every mine: your last flag ends the game."
        invitation = f"New here? Press {self.key_for(Command.TUTORIAL)} for a five-minute tutorial."
        return [(words, ink.faint), *([(invitation, ink.gold)] if self.app.is_newcomer else [])]

    def _ending(self, report: Report) -> Message:
        ink = self.app.ink
        figures = "   ".join(f"{name} {value}" for name, value in report.figures.items())
        invitation = f"Press {self.key_for(Command.REVIEW)} to review it: skill or luck?"
        standing = self.table.notice or f"{report.standing} {invitation}".strip()
        return [
            (report.headline, ink.accent if report.is_won else ink.danger),
            (figures, ink.text),
            (standing, ink.gold if report.is_personal_best else ink.faint),
        ]

    def offers(self) -> list[Offer]:
        status = self.table.game.status
        if self.is_paused:
            return self.offer([(Command.PAUSE, "go on"), (Command.NEW, "new"), *LEAVING])
        if self.table.is_bot_playing:
            return self.offer([(Command.BOT, "stop the bot"), (Command.PAUSE, "pause"), *LEAVING])
        if status is Status.PLAYING:
            return self.offer_with_moving(PLAYING)
        undo = [(Command.UNDO, "undo")] if status is Status.LOST else []
        after = [(Command.SHARE, "share"), (Command.BEST_TIMES, "best times")]
        return self.offer([(Command.NEW, "new game"), REVIEWING, *undo, *after, *LEAVING])

    # Input

    def obey(self, command: Command) -> None:
        table = self.table
        if command in STEPS or command in (Command.OPEN, Command.FLAG, Command.HINT):
            self.board.follow()
        if command is Command.HINT and table.hint and not self.fits(table.hint.text):
            self.app.read("Hint", table.hint.text)
        elif command is Command.SHARE:
            if code := table.share_code(can_copy=False):
                self.app.share(code)
        elif command is Command.REVIEW:
            self._review()
        elif command is Command.BOT and table.game.is_over:
            table.notice = "The bot cannot play a game that has ended."
        elif command is Command.BOT:
            if table.is_paused:
                table.resume()
            table.toggle_bot()
        elif not table.obey(command):
            super().obey(command)

    def _review(self) -> None:
        if not self.table.game.is_over:
            self.table.notice = "A game can be reviewed once it has ended."
            return
        # Imported late: it loads the solver.
        from demine.frontends.terminal.reviewing import Reviewing

        self.app.switch_to(Reviewing(self.app, self.table.sweep.record, self))

    def point(self, x: int, y: int) -> None:
        super().point(x, y)
        self.table.mouse.cell = self.board.cell_at(x, y)

    def press(self, button: Button, shift: bool) -> None:
        # A chord that has slid off the board must not press what it lands on.
        if not any(map(self.table.mouse.is_held, Button)):
            super().press(button, shift)
        self.table.press(button, shift)
        self.board.stay(self.picture())

    def release(self, button: Button) -> None:
        self.table.release(button)
        self.board.stay(self.picture())
        super().release(button)

    def let_go(self) -> None:
        super().let_go()
        self.table.mouse.cancel()


class Campaigning(Sweeping):
    table: CampaignTable

    @property
    def title(self) -> str:
        level = self.table.sweep.level
        return f"Campaign level {level.number}, {level.difficulty}"

    def _welcome(self) -> Message:
        words = "Mark every mine or open every safe square, and the next board is larger."
        return [(words, self.app.ink.faint)]

    def _ending(self, report: Report) -> Message:
        ink, level = self.app.ink, self.table.sweep.level
        headline, figures, _ = super()._ending(report)
        notice = self.table.notice
        if not report.is_won:
            ending = notice or f"The campaign ends at level {level.number}."
            return [headline, figures, (ending, ink.faint)]
        if level.is_last:
            triumph = "That was the last level: you won the campaign!"
            return [(triumph, ink.gold), figures, (notice, ink.faint)]
        following = notice or f"Press {self.key_for(Command.OPEN)} for {level.following().size}."
        return [(f"You won level {level.number}!", ink.accent), figures, (following, ink.gold)]

    def offers(self) -> list[Offer]:
        table = self.table
        if table.game.status is Status.WON and not table.sweep.level.is_last:
            return self.offer([(Command.OPEN, "next level"), REVIEWING, *LEAVING])
        if table.game.is_over or self.is_paused or table.is_bot_playing:
            return super().offers()
        best = (Command.BEST_SQUARE, "best square")
        return self.offer_with_moving(
            [PLAYING[0], (Command.FLAG, "mark"), PLAYING[2], best, *PLAYING[3:]]
        )

    def obey(self, command: Command) -> None:
        if command in (Command.OPEN, Command.NEW) and self.table.advance():
            return
        if command is Command.NEW:
            self.app.open_menu("campaign")
        elif command is Command.BEST_SQUARE:
            self.table.ask_best_square()
        else:
            super().obey(command)
