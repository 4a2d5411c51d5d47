import type { Advice, GameState } from "../api/client";
import { measures } from "./narration";
import { Proof } from "./Proof";

interface PanelProps {
  game: GameState | null;
  /** Trouble, which comes before anything else. */
  warning: string | null;
  message: string | null;
  /** The hint that the message is the point of. */
  proof: Advice | null;
  onLeaderboard?: (game: GameState) => void;
}

/** What the game has to say: how it counts, a hint, trouble, or how it ended. */
export function Panel({ game, warning, message, proof, onLeaderboard }: PanelProps) {
  const isRanked = game?.ranked ?? true;
  const traits = [
    game?.daily && `Daily ${game.daily}`,
    game?.mode === "flags" && "Flags mode",
    game?.no_guess && "No guessing",
  ];
  return (
    <div className="panel">
      <p className="traits">
        <span className={isRanked ? "rank is-ranked" : "rank"}>
          {isRanked ? "Ranked" : "Unranked"}
        </span>
        {traits.map((trait) => trait && <span key={trait}>{trait}</span>)}
        {game?.ending?.personal_best && <span className="best">Personal best</span>}
        {game?.status === "won" && isRanked && onLeaderboard && (
          <button className="link" onClick={() => onLeaderboard(game)}>
            See the leaders
          </button>
        )}
      </p>
      {game?.ending && (
        <div className="ending">
          <h2>{game.ending.headline}</h2>
          <dl>
            {measures(game.ending, game.ms).map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </div>
      )}
      {warning ? (
        <p className="message warning" role="alert">
          {warning}
        </p>
      ) : message ? (
        <>
          <p className="message">{message}</p>
          {proof && <Proof advice={proof} />}
        </>
      ) : (
        !game?.ending && (
          <p className="message tip">
            {isRanked
              ? "A hint, the odds, the bot, undo or sharing makes this game unranked."
              : "Take all the help you like."}
          </p>
        )
      )}
    </div>
  );
}
