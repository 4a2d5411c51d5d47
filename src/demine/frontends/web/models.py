"""The API's requests and answers. Cells are `[row, col]` from 1."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from demine.engine.grid import MIN_SIDE, Cell
from demine.engine.move import Status
from demine.engine.position import face_lines
from demine.frontends.web import limits
from demine.session.choice import MAX_SCREEN_SIDE
from demine.session.hosted import MAX_COMMANDS, HostedGame
from demine.session.names import MAX_NAME_LENGTH
from demine.session.report import Report
from demine.solver.analysis import Analysis
from demine.solver.hints import Hint

Mode = Literal["classic", "flags"]
Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SCREEN_SIDE)]
Place = Annotated[int, Field(ge=1, le=MAX_SCREEN_SIDE)]
Square = tuple[Place, Place]


def square(cell: Cell) -> Square:
    return cell[0] + 1, cell[1] + 1


def cell(square: Square) -> Cell:
    return square[0] - 1, square[1] - 1


class Problem(BaseModel):
    detail: str = Field(description="What is wrong, fit to show to a player.")


class BoardSize(BaseModel):
    rows: Side
    cols: Side
    mines: int = Field(ge=1, lt=MAX_SCREEN_SIDE**2)


class NewGame(BoardSize):
    mode: Mode = "classic"
    no_guess: bool = False


class SharedGame(BaseModel):
    code: str = Field(max_length=4096)
    mode: Mode = "classic"


class Move(BaseModel):
    action: Literal["open", "flag", "chord", "undo", "pause", "resume"] = Field(
        description="`open` on an open number chords. `flag` plants or lifts. "
        "`pause` stops only an unranked game's clock."
    )
    cell: Square | None = Field(None, description="For `open`, `flag` and `chord`.")


class Moves(BaseModel):
    first: int = Field(ge=0, le=MAX_COMMANDS, description="The number of the first of `moves`.")
    moves: list[Move] = Field(max_length=limits.MOVES_PER_REQUEST)


class HintRequest(BaseModel):
    near: Square | None = Field(None, description="The player's last move.")


class Nickname(BaseModel):
    nickname: str = Field(min_length=1, max_length=MAX_NAME_LENGTH)


class Measures(BaseModel):
    bbbv: int
    solved_bbbv: int
    bbbv_per_second: float | None
    efficiency: float


class Ending(Measures):
    headline: str
    personal_best: bool

    @classmethod
    def of(cls, report: Report) -> Self:
        played = report.performance
        return cls(
            headline=report.headline,
            bbbv=played.bbbv,
            solved_bbbv=played.solved_bbbv,
            bbbv_per_second=played.bbbv_per_second,
            efficiency=played.efficiency,
            personal_best=report.is_personal_best,
        )


class GameState(BaseModel):
    id: int
    mode: Literal["classic", "flags", "bomberman"]
    rows: int
    cols: int
    mines: int
    no_guess: bool
    daily: str | None = Field(description="The day, for the ranked try at its board.")
    status: Status
    board: list[str] = Field(
        description="A string a row: `#` closed, `F` flag, `.` and `1` to `8` open. "
        "After a loss also `*` mine, `@` the mine hit and `X` a wrong flag."
    )
    flags_left: int
    points: int
    ms: int
    clock_running: bool
    ranked: bool
    next_move: int = Field(description="Every move with a lower number is saved.")
    ending: Ending | None
    notice: str | None = Field(description="Why an opening did nothing, if no board was found.")

    @classmethod
    def of(cls, hosted: HostedGame, notice: str | None = None) -> Self:
        """Only what the player may see."""
        game, report = hosted.game, hosted.report()
        return cls(
            id=hosted.id,
            mode=game.rules.name,  # type: ignore[arg-type]  # Pydantic checks it.
            rows=game.grid.rows,
            cols=game.grid.cols,
            mines=game.layout.mines,
            no_guess=hosted.dealing.no_guess or hosted.day is not None,
            daily=hosted.day,
            status=game.status,
            board=face_lines(game.faces(), game.grid.cols),
            flags_left=game.counter,
            points=game.points,
            ms=hosted.ms,
            clock_running=hosted.is_running,
            ranked=not hosted.assisted,
            next_move=hosted.commands,
            ending=Ending.of(report) if report else None,
            notice=notice,
        )


class BombermanGame(BaseModel):
    """Its page shows the layout from the start, so it is never ranked."""

    game: GameState
    bombs: list[bool] = Field(description="In reading order.")
    counts: list[int] = Field(description="Each cell's neighbouring bombs, a bomb's too.")

    @classmethod
    def of(cls, hosted: HostedGame) -> Self:
        layout = hosted.game.layout
        around = map(layout.grid.around, range(layout.grid.area))
        counts = [sum(layout.mask[at] for at in neighbours) for neighbours in around]
        return cls(game=GameState.of(hosted), bombs=list(map(bool, layout.mask)), counts=counts)


class Advice(BaseModel):
    cell: Square | None = Field(description="The cell to open next.")
    risk: float
    text: str
    brief: str
    numbers: list[Square] = Field(description="The open cells that the reason reads.")
    involved: list[Square] = Field(description="The closed cells that it reasons about.")
    mines: list[Square] = Field(description="The mines that it proves.")

    @classmethod
    def of(cls, hint: Hint) -> Self:
        return cls(
            cell=hint.cell and square(hint.cell),
            risk=hint.risk,
            text=hint.text,
            brief=hint.brief,
            numbers=list(map(square, hint.numbers)),
            involved=list(map(square, hint.involved)),
            mines=list(map(square, hint.mines)),
        )


class Odds(BaseModel):
    probabilities: list[list[float | None]] = Field(description="Null for an open cell.")
    exact: bool

    @classmethod
    def of(cls, analysis: Analysis) -> Self:
        return cls(probabilities=list(map(list, analysis.probabilities)), exact=analysis.exact)


class ShareCode(BaseModel):
    code: str = Field(description="The page `/?board=CODE` plays it.")


class Daily(BoardSize):
    day: str
    tried: bool


class Visit(BaseModel):
    nickname: str | None
    game: GameState | None = Field(description="The player's latest game, if it is still running.")
    presets: dict[str, BoardSize]
    max_side: int
    daily: Daily


class Leader(BaseModel):
    nickname: str
    ms: int
    is_you: bool
