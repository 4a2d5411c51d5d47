import { useEffect, useState } from "react";
import type { GameState } from "../api/client";
import { Icon } from "../theme/Icon";

const TICK_MS = 100;

interface ClockProps {
  ms: number;
  /** When the clock stood at `ms`, by `performance.now()`; null while it stands still. */
  runningSince: number | null;
}

interface GameInfoProps extends ClockProps {
  gameStatus: GameState["status"];
  mineCount: number;
  onNewGame: () => void;
}

export function GameInfo({ gameStatus, mineCount, onNewGame, ...clock }: GameInfoProps) {
  return (
    <div className="game-info">
      <div className="meter mine-count">
        <Icon name="flag" />
        <span className="visually-hidden">Mines left: </span>
        <b>{mineCount}</b>
      </div>
      <button className="restart" aria-label="New game" title="New game" onClick={onNewGame}>
        <Icon key={gameStatus} name={gameStatus} />
      </button>
      <Clock {...clock} />
    </div>
  );
}

function Clock({ ms, runningSince }: ClockProps) {
  const [now, setNow] = useState(0);
  const isRunning = runningSince !== null;
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => setNow(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [isRunning]);
  const elapsed = ms + (isRunning ? Math.max(0, now - runningSince) : 0);
  return (
    <div className="meter clock" role="timer">
      <Icon name="clock" />
      <span className="visually-hidden">Seconds: </span>
      <b>{Math.floor(elapsed / 1000)}</b>
    </div>
  );
}
