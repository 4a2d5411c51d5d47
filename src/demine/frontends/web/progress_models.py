"""A player's statistics, as the API tells them. Each is read from `session.progress` by name."""

from pydantic import BaseModel, Field

from demine.frontends.web.models import Mode


class Form(BaseModel):
    played_at: float = Field(description="Seconds since 1970.")
    win_rate: float = Field(description="Over this game and those just before it.")


class Win(BaseModel):
    played_at: float
    seconds: float
    bbbv_per_second: float | None


class BoardProgress(BaseModel):
    mode: Mode
    board: str
    games: int = Field(description="Won, lost, or left after a move.")
    wins: int
    best_seconds: float | None
    form: list[Form] = Field(description="The latest games, oldest first.")
    times: list[Win] = Field(description="The latest ranked wins, oldest first.")


class MissedPattern(BaseModel):
    name: str
    count: int
    game_id: int = Field(description="The latest game in which it was missed.")
    example: str


class Progress(BaseModel):
    boards: list[BoardProgress] = Field(description="The most played first.")
    missed: list[MissedPattern] = Field(description="The most missed first.")
    reviewed_games: int = Field(description="How many of the latest games `missed` is drawn from.")
