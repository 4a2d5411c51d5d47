import { useState } from "react";
import { api, type Progress } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { Presets } from "../app/Choices";
import { Dialog } from "../dialogs/Dialog";
import { Figures } from "../dialogs/Figures";
import { seconds } from "../game/narration";
import { whenFree } from "../game/useHelp";
import { Icon } from "../theme/Icon";
import { Chart } from "./Chart";
import "./statistics.css";

const NO_WIN = "This chart begins with your first ranked win on this board.";

const ask = () => whenFree(api.statistics);
const share = (part: number) => `${Math.round(100 * part)}%`;
const time = (value: number) => seconds(1000 * value);
const nameOf = ({ mode, board }: Progress["boards"][number]) =>
  mode === "classic" ? board : `${board}, ${mode}`;

interface StatisticsPageProps {
  onReview: (gameId: number) => void;
  onClose: () => void;
}

export function StatisticsPage({ onReview, onClose }: StatisticsPageProps) {
  const { answer: progress, fault } = useAnswer(ask);
  const [chosen, setChosen] = useState<string>();
  const board = progress?.boards.find((each) => nameOf(each) === chosen) ?? progress?.boards[0];
  return (
    <Dialog title="Statistics" isPage onClose={onClose}>
      {progress && board ? (
        <div className="statistics">
          <Presets
            names={progress.boards.map(nameOf)}
            chosen={nameOf(board)}
            onChoose={setChosen}
          />
          <div className="card">
            <Figures
              figures={[
                ["Games", `${board.games}`],
                ["Wins", `${board.wins}`],
                ["Win rate", share(board.wins / board.games)],
                ["Best time", board.best_seconds === null ? "–" : time(board.best_seconds)],
              ]}
            />
          </div>
          <div className="charts">
            <Chart
              title="Recent win rate"
              points={board.form.map((game) => ({ at: game.played_at, value: game.win_rate }))}
              format={share}
              most={1}
              none="No game yet."
            />
            <Chart
              title="Winning times"
              points={board.times.map((win) => ({ at: win.played_at, value: win.seconds }))}
              format={time}
              none={NO_WIN}
            />
            <Chart
              title="3BV/s"
              points={board.times.flatMap(({ played_at: at, bbbv_per_second: value }) =>
                value === null ? [] : [{ at, value }],
              )}
              format={(value) => value.toFixed(2)}
              none={NO_WIN}
            />
          </div>
          <Missed progress={progress} onReview={onReview} />
        </div>
      ) : (
        <div className="card vacant">
          <Icon name="chart" />
          <div role="status">
            {progress ? (
              <h3>No games yet</h3>
            ) : (
              <p className={fault && "warning"}>{fault ?? "Adding up your games…"}</p>
            )}
          </div>
          {progress && (
            <>
              <p>
                Play a game, and this page charts your win rate, times and speed, and finds the
                patterns that you miss.
              </p>
              <button className="primary" onClick={onClose}>
                Play
              </button>
            </>
          )}
        </div>
      )}
    </Dialog>
  );
}

function Missed({
  progress: { missed, reviewed_games: games },
  onReview,
}: {
  progress: Progress;
  onReview: (gameId: number) => void;
}) {
  const latest = games === 1 ? "your last ended game" : `your last ${games} ended games`;
  return (
    <div className="card missed">
      <h3>Patterns missed most</h3>
      <p className="note">
        {games === 0
          ? "End a game to see which deductions you overlook."
          : missed.length > 0
            ? `Deductions that you overlooked or were slow to find in ${latest}, on any board.`
            : `You missed nothing in ${latest}.`}
      </p>
      {missed.map(({ name, count, game_id, example }) => (
        <div key={name} className="pattern">
          <b>{name}</b>
          <span className="tally">
            <i style={{ width: `${(100 * count) / (missed[0]?.count ?? count)}%` }} />
          </span>
          <span>{count === 1 ? "once" : `${count} times`}</span>
          <p className="note">
            {example}{" "}
            <button
              className="link"
              aria-label={`Review that game: ${name}`}
              onClick={() => onReview(game_id)}
            >
              Review that game
            </button>
          </p>
        </div>
      ))}
    </div>
  );
}
