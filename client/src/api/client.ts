import type { components } from "./schema";

type Schemas = components["schemas"];
export type Advice = Schemas["Advice"];
export type BoardSize = Schemas["BoardSize"];
export type BombermanGame = Schemas["BombermanGame"];
export type Ending = Schemas["Ending"];
export type GameState = Schemas["GameState"];
export type Leader = Schemas["Leader"];
export type Move = Schemas["Move"];
export type NewGame = Schemas["NewGame"];
export type Odds = Schemas["Odds"];
export type Moment = Schemas["Moment"];
export type Review = Schemas["Review"];
export type ReviewedMove = Schemas["ReviewedMove"];
export type Measures = Schemas["Measures"];
export type Progress = Schemas["Progress"];
export type Visit = Schemas["Visit"];
export type Mode = NewGame["mode"];
/** `[row, col]` from 1. */
export type Square = NonNullable<Move["cell"]>;

const NO_ANSWER = 0;
/** Well above the server's longest search, so that only a dead connection reaches it. */
const TIMEOUT_MS = 15_000;
/** More than the server takes, so that a huge file is refused without being sent whole. */
const MOST_SENT_BYTES = 2 ** 21;

/** Its message is fit to show to a player. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get isPassing(): boolean {
    return this.status === NO_ANSWER || this.status === 429 || this.status >= 500;
  }
}

export function messageOf(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}

async function request<T>(method: string, path: string, body?: object): Promise<T> {
  const isFile = body instanceof Blob;
  let response: Response;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      headers: body && { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      // A move sent as the page closes must still arrive.
      keepalive: path.endsWith("/moves"),
    });
    if (response.ok) return (await response.json()) as T;
  } catch {
    throw new ApiError(NO_ANSWER, "The server cannot be reached.");
  }
  // A proxy's error page is not JSON.
  const problem = (await response.json().catch(() => null)) as Schemas["Problem"] | null;
  throw new ApiError(response.status, problem?.detail ?? `The server said ${response.status}.`);
}

export const api = {
  visit: () => request<Visit>("GET", "/visit"),
  startGame: (choice: NewGame) => request<GameState>("POST", "/games", choice),
  startShared: (code: string, mode: Mode) =>
    request<GameState>("POST", "/games/shared", { code, mode }),
  startDaily: () => request<GameState>("POST", "/games/daily"),
  startBomberman: () => request<BombermanGame>("POST", "/games/bomberman"),
  move: (id: number, first: number, moves: readonly Move[]) =>
    request<GameState>("POST", `/games/${id}/moves`, { first, moves }),
  hint: (id: number, near: Square | null) => request<Advice>("POST", `/games/${id}/hint`, { near }),
  odds: (id: number) => request<Odds>("POST", `/games/${id}/odds`),
  share: (id: number) => request<Schemas["ShareCode"]>("POST", `/games/${id}/share`),
  review: (id: number) => request<Review>("GET", `/games/${id}/review`),
  reviewFile: (file: File) =>
    request<Review>(
      "POST",
      `/reviews?${new URLSearchParams({ name: file.name })}`,
      file.slice(0, MOST_SENT_BYTES),
    ),
  oddsAt: (moment: Moment) => request<Odds>("POST", "/reviews/odds", moment),
  playOn: (moment: Moment) => request<GameState>("POST", "/reviews/play", moment),
  statistics: () => request<Progress>("GET", "/statistics"),
  setNickname: (nickname: string) => request<Schemas["Nickname"]>("PUT", "/nickname", { nickname }),
  dailyLeaders: () => request<Leader[]>("GET", "/leaderboards/daily"),
  leaders: (preset: string, mode: Mode, noGuess: boolean) =>
    request<Leader[]>("GET", `/leaderboards/${preset}?mode=${mode}&no_guess=${noGuess}`),
};
