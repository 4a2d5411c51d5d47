"""Minesweeper for Gymnasium (extra `arena`). Importing this registers `demine/Minesweeper-v0`.

That id, its arguments and its behaviour are public. The class is internal.
"""

from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from demine.engine.deal import FirstClick, deal
from demine.engine.errors import DemineError
from demine.engine.face import CLOSED
from demine.engine.game import Game
from demine.engine.move import Status
from demine.engine.size import Size

Observation = NDArray[np.int8]

_SEED_BYTES = 16


class _Environment(gymnasium.Env[Observation, np.int64]):
    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        rows: int = 9,
        cols: int = 9,
        mines: int = 10,
        first_click: Literal["safe", "opening"] = "safe",
        render_mode: str | None = None,
    ) -> None:
        self._size, self._first_click = Size(rows, cols, mines), FirstClick(first_click)
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Box(0, CLOSED, (rows, cols), np.int8)
        self.action_space = gymnasium.spaces.Discrete(rows * cols)
        self._game = self._new_game(seed=0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._game = self._new_game(int.from_bytes(self.np_random.bytes(_SEED_BYTES)))
        return self._observation(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self._game
        if not 0 <= action < game.grid.area:
            raise DemineError(f"an action is 0 to {game.grid.area - 1}, not {action}")
        was_over = game.is_over
        game.open(game.grid.cell(int(action)))
        reward = float(game.status is Status.WON and not was_over)
        return self._observation(), reward, game.is_over, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The name that maskable trainers look for."""
        return np.ravel(self._observation() == CLOSED)

    def render(self) -> Any:
        return str(self._game.position) if self.render_mode == "ansi" else None

    def _new_game(self, seed: int) -> Game:
        return Game(deal(self._size, seed), first_click=self._first_click, seed=seed)

    def _observation(self) -> Observation:
        faces = np.frombuffer(self._game.position.faces, np.int8)
        return faces.reshape(self._size.rows, self._size.cols).copy()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8)}


gymnasium.register("demine/Minesweeper-v0", entry_point=f"{__name__}:_Environment")
