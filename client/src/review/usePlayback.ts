import { useEffect, useState } from "react";
import type { Review } from "../api/client";

const TICK_MS = 30;

/** Which step is shown, chosen by hand or by the game's own clock. */
export function usePlayback({ moves, ms: lastMs }: Review, firstStep: number) {
  const clockAt = (step: number) => moves[step]?.ms ?? lastMs;
  const [{ step, ms }, setPlace] = useState({ step: firstStep, ms: clockAt(firstStep) });
  /** While it plays: when the game's clock read 0, by `performance.now()`. */
  const [origin, setOrigin] = useState<number | null>(null);

  useEffect(() => {
    if (origin === null) return;
    const timer = setInterval(() => {
      const ms = performance.now() - origin;
      const step = moves.findIndex((move) => move.ms > ms);
      setPlace(step < 0 ? { step: moves.length, ms: lastMs } : { step, ms });
      if (step < 0) setOrigin(null);
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [origin, moves, lastMs]);

  function goTo(wanted: number) {
    const step = Math.max(0, Math.min(moves.length, wanted));
    setOrigin(null);
    setPlace({ step, ms: clockAt(step) });
  }

  function switchPlaying() {
    if (origin !== null) return setOrigin(null);
    const hasNothingLeft = ms >= (moves.at(-1)?.ms ?? 0);
    setOrigin(performance.now() - (hasNothingLeft ? 0 : ms));
  }

  return { step, ms, isPlaying: origin !== null, goTo, switchPlaying };
}
