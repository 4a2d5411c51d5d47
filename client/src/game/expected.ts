import type { GameState, Move, Square } from "../api/client";
import { CLOSED, FLAG, type GameData, type Spot } from "../board/gameData";
import { pressedBy } from "../board/mouse";

/* How the game should look while moves are on their way. The server's answer replaces all of it. */

export const spotOf = ([row, col]: Square): Spot => ({ y: row - 1, x: col - 1 });
export const squareOf = ({ y, x }: Spot): Square => [y + 1, x + 1];

export function withPendingFlags(board: readonly string[], pending: readonly Move[]) {
  const lines = [...board];
  let planted = 0;
  for (const { action, cell } of pending) {
    if (action !== "flag" || !cell) continue;
    const { y, x } = spotOf(cell);
    const line = lines[y] ?? "";
    if (line[x] !== CLOSED && line[x] !== FLAG) continue;
    planted += line[x] === CLOSED ? 1 : -1;
    lines[y] = line.slice(0, x) + (line[x] === CLOSED ? FLAG : CLOSED) + line.slice(x + 1);
  }
  return { lines, planted };
}

export function awaitedCells(gameData: GameData, pending: readonly Move[]): Spot[] {
  return pending.flatMap(({ action, cell }) => {
    const data = cell && gameData[cell[0] - 1]?.[cell[1] - 1];
    return data && (action === "open" || action === "chord")
      ? pressedBy(action, data, gameData)
      : [];
  });
}

export function hasBegun(game: GameState | null): boolean {
  return game?.board.some((line) => /[.1-8]/.test(line)) ?? false;
}

export function isPaused(game: GameState | null, pending: readonly Move[]): boolean {
  if (game?.status !== "playing" || game.ranked || !hasBegun(game)) return false;
  const last = pending.at(-1);
  return last ? last.action === "pause" : !game.clock_running;
}
