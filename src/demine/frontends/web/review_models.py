"""A review, as the API tells it."""

from collections.abc import Callable, Iterator
from typing import Literal, Self

from pydantic import BaseModel, Field

from demine.engine.errors import DemineError
from demine.engine.game import Game
from demine.engine.move import Action, Move, Status
from demine.engine.position import face_lines
from demine.engine.record import Record
from demine.engine.rules import CLASSIC, MODES
from demine.formats import share_code
from demine.frontends.web import limits
from demine.frontends.web.models import Advice, Measures, Mode, SharedGame, Square, cell, square
from demine.session.choice import check_fits_a_screen
from demine.session.names import MAX_NAME_LENGTH, printable
from demine.solver.review import Judgement, Verdict, review

_LONGEST_MS = 2**40


class TimedMove(BaseModel):
    action: Literal["open", "flag", "chord"]
    cell: Square
    ms: int = Field(ge=0, le=_LONGEST_MS)


class Moment(SharedGame):
    """A point in a reviewed game: the review's `code` and `mode`, and its moves up to there."""

    moves: list[TimedMove] = Field(max_length=limits.REVIEWED_MOVES)

    def record(self) -> Record:
        layout, start = share_code.decode(self.code)
        check_fits_a_screen(layout.size)
        moves = tuple(Move(Action(move.action), cell(move.cell), move.ms) for move in self.moves)
        return Record(layout, moves, moves[-1].ms if moves else 0, MODES[self.mode], bool(start))


class JudgedMove(BaseModel):
    verdict: Verdict
    risk: float
    comment: str
    better: Advice | None = Field(description="Set for a slip.")

    @classmethod
    def of(cls, judged: Judgement) -> Self:
        better = Advice.of(judged.better) if judged.better else None
        return cls(verdict=judged.verdict, risk=judged.risk, comment=judged.comment, better=better)


class ReviewedMove(TimedMove):
    changes: list[tuple[int, int, str]] = Field(
        description="Row, column and new face, as in a game's `board`. All cells begin closed."
    )
    judgement: JudgedMove | None = Field(description="Null for a flag and for a wasted click.")


class Hesitation(BaseModel):
    move: int = Field(description="The index in `moves` of the move that ended it.")
    ms: int
    waiting: Advice


class Review(BaseModel):
    code: str = Field(description="The board's share code.")
    mode: Mode
    rows: int
    cols: int
    player: str | None = Field(description="The name in a replay file.")
    status: Status
    summary: str
    survival: float = Field(description="The chance of surviving every guess that was taken.")
    exact: bool
    ms: int
    measures: Measures
    moves: list[ReviewedMove]
    hesitations: list[Hesitation] = Field(description="The longest first.")

    @classmethod
    def of(cls, record: Record, check: Callable[[], None]) -> Self:
        """Slow. `check` is called between the slow parts, and may raise to give up."""
        check_fits_a_screen(record.layout.size)
        if len(record.moves) > limits.REVIEWED_MOVES:
            raise DemineError(f"a review here covers at most {limits.REVIEWED_MOVES:,} moves")
        found = review(record, check)
        judgements, hesitations = {}, []
        for judged in found.judgements:
            check()
            judgements[judged.number] = JudgedMove.of(judged)
        for pause in found.hesitations:
            check()
            waiting = Advice.of(pause.waiting)
            hesitations.append(Hesitation(move=pause.number, ms=pause.ms, waiting=waiting))
        start = found.game.start if record.is_start_safe else None
        return cls(
            code=share_code.encode(record.layout, start),
            mode=MODES.get(record.rules.name, CLASSIC).name,  # type: ignore[arg-type]
            rows=record.layout.grid.rows,
            cols=record.layout.grid.cols,
            player=printable(record.player or "")[:MAX_NAME_LENGTH] or None,
            status=found.game.status,
            summary=found.summary,
            survival=found.survival,
            exact=found.exact,
            ms=record.ms,
            measures=Measures.model_validate(found.performance, from_attributes=True),
            moves=list(_reviewed_moves(record, judgements)),
            hesitations=hesitations,
        )


def _reviewed_moves(record: Record, judgements: dict[int, JudgedMove]) -> Iterator[ReviewedMove]:
    game = Game(record.layout, record.rules)
    grid, before = game.grid, game.faces()
    for number, move in enumerate(record.moves):
        changed = game.play(move)
        faces = game.faces()
        if game.is_over:
            changed = [at for at, face in enumerate(faces) if face != before[at]]
        letters = "".join(face_lines(bytes(faces[at] for at in changed), grid.cols))
        yield ReviewedMove(
            action=move.action.value,
            cell=square(move.cell),
            ms=min(max(move.ms, 0), _LONGEST_MS),
            changes=[
                (*square(grid.cell(at)), letter)
                for at, letter in zip(changed, letters, strict=True)
            ],
            judgement=judgements.get(number),
        )
        if game.is_over:
            return
        before = faces
