import { useState, useSyncExternalStore } from "react";
import { api, messageOf } from "../api/client";
import { Icon } from "../theme/Icon";
import { switchTheme } from "../theme/theme";
import { Grid } from "./Grid";
import { Round } from "./round";

const RESULTS: Partial<Record<string, string>> = { won: "YOU WIN!", lost: "YOU LOSE!" };
const OFFLINE = "Connection lost. Your moves count as soon as it returns.";

/**
 * Outside tests rely on this page's ids, and on the classes `grid`, `valid`, `bomb`, `flag` and
 * `checked` being nowhere but on the board.
 */
export function Bomberman({ first }: { first: Round }) {
  const [round, setRound] = useState(first);
  const [isFlagging, setFlagging] = useState(false);
  const [dealFault, setDealFault] = useState<string | null>(null);
  const { queue, dealt } = round;
  const state = useSyncExternalStore(queue.subscribe, queue.getState);
  const game = state.game ?? dealt.game;

  async function dealAgain() {
    try {
      setRound(new Round(await api.startBomberman()));
      setDealFault(null);
      queue.close();
    } catch (fault) {
      setDealFault(messageOf(fault));
    }
  }

  return (
    <div className="bomberman">
      <header>
        <a href="/">
          <Icon name="mine" /> demine
        </a>
        <h1>Bomberman</h1>
        <button type="button" aria-label="Switch theme" onClick={switchTheme}>
          <Icon name="theme" />
        </button>
      </header>
      <main>
        <div className="tally" data-status={game.status}>
          <p aria-live="polite" aria-atomic="true">
            <small>Flags left</small> <span id="flagsLeft">{game.flags_left}</span>
          </p>
          <div id="result" role="status">
            {RESULTS[game.status]}
          </div>
          <p aria-live="polite" aria-atomic="true">
            <small>Points</small> {game.points} of {dealt.bombs.length - game.mines}
          </p>
        </div>
        <Grid
          dealt={dealt}
          game={game}
          isFlagging={isFlagging}
          onMove={(move) => queue.push(move)}
        />
        <div className="actions">
          <button type="button" aria-pressed={isFlagging} onClick={() => setFlagging(!isFlagging)}>
            <Icon name="flag" /> Flag mode
          </button>
          <button type="button" className="primary" onClick={() => void dealAgain()}>
            New game
          </button>
        </div>
        <p className="trouble" role="alert">
          {state.isConnected ? (dealFault ?? state.fault) : OFFLINE}
        </p>
        <p id="help">
          Flag all {game.mines} bombs, or open every other cell. A click opens; a right click or a
          long press flags. The arrow keys move, <kbd>Enter</kbd> opens and <kbd>F</kbd> flags.
        </p>
      </main>
    </div>
  );
}
