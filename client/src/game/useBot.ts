import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { api, ApiError, type Advice, type GameState, type Square } from "../api/client";
import type { MoveQueue } from "../api/moveQueue";
import { layerOf } from "../board/Board";
import { FLAG } from "../board/gameData";
import { spotOf } from "./expected";
import { marksOf, positionOf, type useHelp } from "./useHelp";

/** A move takes two requests, so this pace uses a third of what the server allows. */
const MOVE_MS = 100;
const GUESS_MS = 1500;
const BUSY_MS = 1000;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

interface Thought {
  position: string;
  /** Null if the server could not answer, and it is worth asking again. */
  advice: Advice | null;
}

interface Player {
  /** Null if the server refuses for good. */
  think: (near: Square | null) => Promise<Thought | null>;
  choose: (cell: Square, guess: Advice | null) => void;
}

async function thinkAbout(game: GameState, near: Square | null): Promise<Thought> {
  const advice = await api.hint(game.id, near).catch((fault: unknown) => {
    if (fault instanceof ApiError && fault.isPassing) return null;
    throw fault;
  });
  return { position: positionOf(game), advice };
}

/** False if nothing opened, as when no board without guesses was found. */
async function open(queue: MoveQueue, cell: Square): Promise<boolean> {
  const [before, { y, x }] = [queue.getState().game, spotOf(cell)];
  if (before?.board[y]?.[x] === FLAG) queue.push({ action: "flag", cell });
  queue.push({ action: "open", cell });
  return positionOf(await queue.settled()) !== positionOf(before);
}

async function play(queue: MoveQueue, { think, choose }: Player, signal: AbortSignal) {
  let near: Square | null = null;
  while (!signal.aborted) {
    const thought = await think(near);
    if (signal.aborted || !thought) return;
    const { advice, position } = thought;
    if (!advice) {
      await sleep(BUSY_MS);
      continue;
    }
    if (!advice.cell) return;
    // Plain moves go by too fast to read; a guess waits, with its grounds.
    const guess = advice.risk > 0 ? advice : null;
    near = advice.cell;
    choose(near, guess);
    await sleep(guess ? GUESS_MS : MOVE_MS);
    const hasPlayerMoved = positionOf(await queue.settled()) !== position;
    if (signal.aborted) return;
    if (!hasPlayerMoved && !(await open(queue, near))) return;
  }
}

/** Plays the server's hints, one after another, until it is stopped or the game ends. */
export function useBot(
  queue: MoveQueue,
  ask: ReturnType<typeof useHelp>["ask"],
  onChoice: Player["choose"],
) {
  const [run, setRun] = useState<AbortController | null>(null);
  const [guess, setGuess] = useState<Advice | null>(null);

  /** At once, so that no move slips in before the next render. */
  function stop() {
    run?.abort();
    setRun(null);
    setGuess(null);
  }

  const think = useEffectEvent<Player["think"]>((near) => ask((game) => thinkAbout(game, near)));
  const showChoice = useEffectEvent(onChoice);
  const finish = useEffectEvent(stop);
  useEffect(() => {
    if (!run) return;
    const unsubscribe = queue.subscribe(() => {
      const { game, pending } = queue.getState();
      const isTakenBack = pending.some(({ action }) => action === "pause" || action === "undo");
      if (isTakenBack || game?.ending) finish();
    });
    const player: Player = {
      think: (near) => think(near),
      choose(cell, grounds) {
        setGuess(grounds);
        showChoice(cell, grounds);
      },
    };
    void play(queue, player, run.signal).then(() => run.signal.aborted || finish());
    return () => {
      run.abort();
      unsubscribe();
    };
  }, [queue, run]);

  return {
    isPlaying: run !== null,
    guess,
    marks: useMemo(() => (guess ? layerOf(marksOf(guess)) : undefined), [guess]),
    start: () => setRun(new AbortController()),
    stop,
  };
}
