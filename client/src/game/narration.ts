import type { GameState, Measures } from "../api/client";
import {
  block,
  CLOSED,
  faceName,
  FLAG,
  placeName,
  type GameData,
  type Spot,
} from "../board/gameData";

/** More opened numbers than this are counted, not read out. */
const MOST_READ_OUT = 8;

export const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;

export function measures(ending: Measures, ms: number): [name: string, value: string][] {
  const { bbbv, solved_bbbv: solved } = ending;
  return [
    ["Time", seconds(ms)],
    ["3BV", solved === bbbv ? `${bbbv}` : `${solved}/${bbbv}`],
    ["3BV/s", ending.bbbv_per_second?.toFixed(2) ?? "–"],
    ["Efficiency", `${Math.round(100 * ending.efficiency)}%`],
  ];
}

/** What an answer from the server changed, for a player who listens. */
export function narrate(before: GameState, after: GameState): string {
  if (after.notice) return after.notice;
  if (after.ending) {
    if (before.ending) return "";
    const figures = measures(after.ending, after.ms).map((measure) => `${measure.join(" ")}.`);
    const best = after.ending.personal_best ? ["A personal best!"] : [];
    return [after.ending.headline, ...best, ...figures].join(" ");
  }
  const changes = after.board.flatMap((line, y) => {
    const old = before.board[y];
    return line === old
      ? []
      : [...line].flatMap((face, x) => (face === old?.[x] ? [] : [{ y, x, face }]));
  });
  const opened = changes.filter(({ face }) => face !== CLOSED && face !== FLAG);
  const parts = changes.length <= MOST_READ_OUT ? changes.map(describe) : [];
  if (opened.length > 1) parts.unshift(`Opened ${opened.length} cells.`);
  else if (changes.length > MOST_READ_OUT) parts.push(`${changes.length} cells changed.`);
  if (after.flags_left !== before.flags_left) parts.push(`Mines left: ${after.flags_left}.`);
  const wasPlayed =
    after.next_move > before.next_move && after.clock_running === before.clock_running;
  return parts.join(" ") || (wasPlayed ? "Nothing changed." : "");
}

export function describeAround(gameData: GameData, spot: Spot): string {
  const neighbours = block(gameData, spot).filter(({ y, x }) => y !== spot.y || x !== spot.x);
  return neighbours.map(describe).join(" ");
}

function describe(cell: Spot & { face: string }): string {
  return `${faceName(cell.face)} at ${placeName(cell)}.`;
}
