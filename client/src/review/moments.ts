import type { Moment, Review } from "../api/client";
import { CLOSED } from "../board/gameData";

/* A step is a number of moves made: it shows the board just before `moves[step]`. */

export function boardAt({ rows, cols, moves }: Review, step: number): string[] {
  const board = Array.from({ length: rows }, () => Array<string>(cols).fill(CLOSED));
  for (const { changes } of moves.slice(0, step)) {
    for (const [row, col, face] of changes) board[row - 1]?.splice(col - 1, 1, face);
  }
  return board.map((row) => row.join(""));
}

export function momentAt({ code, mode, moves }: Review, step: number): Moment {
  const made = moves.slice(0, step).map(({ action, cell, ms }) => ({ action, cell, ms }));
  return { code, mode, moves: made };
}

/** A verdict's name in the style sheet. */
export const verdictClass = (verdict: string) => `is-${verdict.replace(" ", "-")}`;
