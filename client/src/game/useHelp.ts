import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import {
  api,
  ApiError,
  messageOf,
  type Advice,
  type GameState,
  type Odds,
  type Square,
} from "../api/client";
import type { MoveQueue } from "../api/moveQueue";
import { layerOf, type Layer } from "../board/Board";
import type { Mark } from "../board/Cell";
import { CLOSED, FLAG, type Spot } from "../board/gameData";
import { spotOf } from "./expected";

const BUSY_TRIES = 4;
const BUSY_WAIT_MS = 250;

/** The board without its flags: help holds for as long as this stays the same. */
export function positionOf(game: GameState | null): string {
  return game?.board.join("").replaceAll(FLAG, CLOSED) ?? "";
}

export function marksOf({ cell, risk, numbers, involved, mines }: Advice): [Spot, Mark][] {
  const marked = (squares: Square[], mark: Mark) =>
    squares.map((square) => [spotOf(square), mark] satisfies [Spot, Mark]);
  return [
    ...marked(involved, "involved"),
    ...marked(numbers, "number"),
    ...marked(mines, "mine"),
    ...marked(cell ? [cell] : [], risk > 0 ? "guess" : "safe"),
  ];
}

/** 0 and 100 are kept for what is certain. */
export function percent(chance: number, isExact: boolean): number {
  const isCertain = isExact && (chance === 0 || chance === 1);
  // A hint's text rounds halves to even, so one in eight reads 12 there.
  const rounded = (100 * chance) % 2 === 0.5 ? Math.floor(100 * chance) : Math.round(100 * chance);
  return isCertain ? rounded : Math.min(99, Math.max(1, rounded));
}

export function percentages({ probabilities, exact }: Odds): Layer<number> {
  return probabilities.map((row) =>
    row.map((chance) => (chance === null ? undefined : percent(chance, exact))),
  );
}

export async function whenFree<T>(request: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await request();
    } catch (fault) {
      if (!(fault instanceof ApiError && fault.status === 429) || tries === BUSY_TRIES) throw fault;
      await new Promise((resolve) => setTimeout(resolve, tries * BUSY_WAIT_MS));
    }
  }
}

/** Hints, odds and share codes. Each makes a running game unranked. */
export function useHelp(queue: MoveQueue, game: GameState | null, tell: (text: string) => void) {
  const [hint, setHint] = useState<{ advice: Advice; position: string } | null>(null);
  const [odds, setOdds] = useState<Odds | null>(null);
  const [wantsOdds, setWantsOdds] = useState(false);
  const lastRequest = useRef<Promise<unknown>>(null);
  const position = useMemo(() => positionOf(game), [game]);
  const showsOdds = wantsOdds && game?.status === "playing";

  /** One request at a time, as the server allows, and each after the moves made before it. */
  function ask<T>(request: (game: GameState) => Promise<T>): Promise<T | null> {
    const turn = lastRequest.current;
    async function run() {
      await turn;
      // An untouched game may have been cleared away, and asking for it starts another.
      const current = await (game?.next_move ? queue.settled() : queue.refresh());
      try {
        return current && (await whenFree(() => request(current)));
      } catch (fault) {
        tell(messageOf(fault));
        return null;
      } finally {
        if (current?.ranked) await queue.refresh();
      }
    }
    return (lastRequest.current = run());
  }

  const updateOdds = useEffectEvent((signal: AbortSignal) =>
    ask(async ({ id }) => {
      const found = signal.aborted ? null : await api.odds(id);
      if (!signal.aborted) setOdds(found);
    }).then((outcome) => {
      // Odds that could not be renewed would mislead.
      if (outcome === null && !signal.aborted) setOdds(null);
    }),
  );
  useEffect(() => {
    const wanted = new AbortController();
    if (showsOdds) void updateOdds(wanted.signal);
    return () => wanted.abort();
  }, [showsOdds, position]);

  const advice = hint?.position === position && game?.status === "playing" ? hint.advice : null;
  const shownOdds = showsOdds ? odds : null;
  return {
    ask,
    advice,
    marks: useMemo(() => (advice ? layerOf(marksOf(advice)) : undefined), [advice]),
    odds: useMemo(() => (shownOdds ? percentages(shownOdds) : undefined), [shownOdds]),
    areOddsExact: shownOdds?.exact,
    wantsOdds,
    switchOdds: () => {
      setOdds(null);
      setWantsOdds(!wantsOdds);
    },
    askForHint: async (near: Square | null): Promise<Advice | null> => {
      const found = await ask(async (current) => ({
        advice: await api.hint(current.id, near),
        position: positionOf(current),
      }));
      setHint(found);
      return found?.position === positionOf(queue.getState().game) ? found.advice : null;
    },
    askForLink: () =>
      ask(async ({ id, mode }) => {
        const { code } = await api.share(id);
        const query = new URLSearchParams({ board: code, ...(mode !== "classic" && { mode }) });
        return `${location.origin}/?${query}`;
      }),
  };
}
