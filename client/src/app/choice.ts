import type { BoardSize, GameState, Mode, NewGame } from "../api/client";
import { recall } from "../storage";

export const FIRST_CHOICE: NewGame = {
  rows: 8,
  cols: 8,
  mines: 10,
  mode: "classic",
  no_guess: false,
};

const modeOf = (name: unknown): Mode => (name === "flags" ? "flags" : "classic");

export function choiceOf({ rows, cols, mines, mode, no_guess }: GameState): NewGame {
  return { rows, cols, mines, mode: modeOf(mode), no_guess };
}

/** The settings of the last visit, if there was one. */
export function savedChoice(): NewGame | null {
  const choice = { ...FIRST_CHOICE, ...(recall("choice") as Partial<NewGame> | null) };
  const isSound = [choice.rows, choice.cols, choice.mines].every(
    (n) => Number.isInteger(n) && n > 0,
  );
  return recall("choice") && isSound ? choice : null;
}

/** The game that a link such as `/?rows=16&cols=30&mines=99` asks for. The server judges it. */
export function linkedChoice(): NewGame | null {
  const query = new URLSearchParams(location.search);
  const count = (name: string) => Number(query.get(name));
  const size = { rows: count("rows"), cols: count("cols"), mines: count("mines") };
  if (!Object.values(size).every((n) => Number.isInteger(n) && n > 0)) return null;
  return { ...size, mode: modeOf(query.get("mode")), no_guess: query.has("no_guess") };
}

export function presetOf(size: BoardSize, presets: Record<string, BoardSize>): string | undefined {
  const fits = ({ rows, cols, mines }: BoardSize) =>
    rows === size.rows && cols === size.cols && mines === size.mines;
  return Object.entries(presets).find(([, preset]) => fits(preset))?.[0];
}

/** Reads a share link, or a bare code. */
export function parseShared(text: string): { code: string; mode: Mode } {
  const query = new URLSearchParams(text.split("?")[1]);
  return { code: query.get("board") ?? text, mode: modeOf(query.get("mode")) };
}
