import { useEffect, useMemo, useRef, useState, type CSSProperties } from "react";
import { messageOf, type Moment, type Review } from "../api/client";
import { Board, layerOf } from "../board/Board";
import { boardReader, CLOSED, placeName } from "../board/gameData";
import { spotOf } from "../game/expected";
import { seconds } from "../game/narration";
import { Proof } from "../game/Proof";
import { Tool } from "../game/Tool";
import { marksOf } from "../game/useHelp";
import { useKeys } from "../keys";
import { Icon, type IconName } from "../theme/Icon";
import { switchTheme } from "../theme/theme";
import { Findings, Summary, Verdict } from "./Findings";
import { boardAt, momentAt } from "./moments";
import "./review.css";
import { RiskChart } from "./RiskChart";
import { useOddsAt } from "./useOddsAt";
import { usePlayback } from "./usePlayback";

const ENDINGS = {
  won: "The game was won.",
  lost: "The game was lost.",
  playing: "The replay stops here.",
};

interface StudyProps {
  review: Review;
  onPlayOn: (moment: Moment) => Promise<void>;
}

/** Steps through a reviewed game. A loss opens just before its last move. */
export function Study({ review, onPlayOn }: StudyProps) {
  const { rows, cols, moves, status } = review;
  const end = moves.length;
  const { step, ms, isPlaying, goTo, switchPlaying } = usePlayback(
    review,
    status === "lost" ? end - 1 : end,
  );
  const [wantsOdds, setWantsOdds] = useState(false);
  const [playFault, setPlayFault] = useState<string | null>(null);
  const { odds, oddsFault } = useOddsAt(review, wantsOdds && !isPlaying ? step : null);
  const [readBoard] = useState(boardReader);
  const lines = useMemo(() => boardAt(review, step), [review, step]);
  const field = useRef<HTMLDivElement>(null);
  const slider = useRef<HTMLInputElement>(null);

  const move = moves[step];
  const pause = review.hesitations.find((each) => each.move === step);
  const advice = isPlaying ? null : (move?.judgement?.better ?? pause?.waiting);
  const marks = layerOf([
    ...(move ? [[spotOf(move.cell), "played"] as const] : []),
    // The ring stays on the cell that was played, unless that was the advice itself.
    ...(advice ? marksOf(advice) : []).filter(
      ([spot, mark]) =>
        mark === "safe" || !move || placeName(spot) !== placeName(spotOf(move.cell)),
    ),
  ]);

  useEffect(() => slider.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    // Only the board's own frame scrolls, or the controls would move under the finger.
    const cell = field.current?.querySelector(".mark-played");
    const frame = cell?.closest(".board-frame");
    if (!cell || !frame) return;
    const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
    const way = (offset: number, room: number) =>
      offset < 2 * inner.width || offset > room - 3 * inner.width ? offset - room / 2 : 0;
    frame.scrollBy(way(inner.x - outer.x, outer.width), way(inner.y - outer.y, outer.height));
  }, [step]);

  function show(at: number) {
    goTo(at);
    field.current?.scrollIntoView({ block: "nearest" });
  }

  /** Goes to the nearest such move in that direction, or else as far as the game goes. */
  const jump = (direction: 1 | -1, isStop: (at: number) => unknown) => () => {
    let at = step + direction;
    while (at > 0 && at < end && !isStop(at)) at += direction;
    goTo(at);
  };
  const isSlip = (at: number) => moves[at]?.judgement?.better;
  const isNotable = (at: number) =>
    moves[at]?.judgement?.risk || review.hesitations.some((each) => each.move === at);
  const switchOdds = () => setWantsOdds(!wantsOdds);
  const playOn = () =>
    void onPlayOn(momentAt(review, step)).catch((fault) => setPlayFault(messageOf(fault)));
  useKeys(
    {
      left: () => goTo(step - 1),
      right: () => goTo(step + 1),
      rowStart: () => goTo(0),
      rowEnd: () => goTo(end),
      up: jump(-1, isNotable),
      down: jump(1, isNotable),
      top: jump(-1, isSlip),
      bottom: jump(1, isSlip),
      open: switchPlaying,
      pause: switchPlaying,
      odds: switchOdds,
      playOn,
      theme: switchTheme,
    },
    true,
  );

  const place = move ? `Move ${step + 1} of ${end}` : "The end";
  const fault = playFault ?? oddsFault;
  return (
    <div className="study" style={{ "--rows": rows, "--cols": cols } as CSSProperties}>
      <Summary review={review} />
      <div className="replay">
        <div className="replay-field" ref={field}>
          <Board gameData={readBoard(lines)} marks={marks} odds={odds} showsAxes />
        </div>
        <div className="card">
          <div className="transport">
            <div role="group" aria-label="Steps">
              <Key label="First move" icon="first" onClick={() => goTo(0)} />
              <Key label="Previous move" icon="back" onClick={() => goTo(step - 1)} />
              <Key
                label={isPlaying ? "Pause the replay" : "Play in real time"}
                icon={isPlaying ? "pause" : "play"}
                onClick={switchPlaying}
              />
              <Key label="Next move" icon="next" onClick={() => goTo(step + 1)} />
              <Key label="The end" icon="last" onClick={() => goTo(end)} />
            </div>
            <div>
              <Tool label="Odds" icon="odds" command="odds" isOn={wantsOdds} onClick={switchOdds} />
              <Tool label="Play on from here" icon="flag" command="playOn" onClick={playOn} />
            </div>
          </div>
          <div className="timeline">
            <p className="heading note">
              <span>Risk by move</span>
              <span>{seconds(ms)}</span>
            </p>
            <RiskChart moves={moves} step={step} onChoose={goTo} />
            <input
              ref={slider}
              type="range"
              aria-label="Move"
              aria-valuetext={place}
              max={end}
              value={step}
              onChange={(event) => goTo(event.target.valueAsNumber)}
            />
          </div>
          <div className="comment">
            <p className="heading">
              {place} {move?.judgement && <Verdict name={move.judgement.verdict} />}
            </p>
            <p role="status" aria-live={isPlaying ? "off" : "polite"}>
              {move ? (move.judgement?.comment ?? describe(move)) : ENDINGS[status]}
              {pause && ` It took ${seconds(pause.ms)}.`}
              {pause && !move?.judgement?.better && ` ${pause.waiting.brief}`}
            </p>
            {advice && <Proof advice={advice} />}
            {fault && (
              <p className="warning" role="alert">
                {fault}
              </p>
            )}
          </div>
        </div>
      </div>
      <Findings review={review} step={step} onChoose={show} />
    </div>
  );
}

/** For a move that opened nothing. */
function describe({ cell, changes }: Review["moves"][number]): string {
  const place = placeName(spotOf(cell));
  if (changes.length === 0) return `The click at ${place} changed nothing.`;
  const isLifted = changes.length === 1 && changes[0]?.[2] === CLOSED;
  return `A flag was ${isLifted ? "lifted" : "planted"} at ${place}.`;
}

function Key({ label, icon, onClick }: { label: string; icon: IconName; onClick: () => void }) {
  return (
    <button aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
