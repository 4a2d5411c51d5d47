import type { ReactNode } from "react";
import type { Review } from "../api/client";
import { Figures } from "../dialogs/Figures";
import { measures, seconds } from "../game/narration";
import { percent } from "../game/useHelp";
import { verdictClass } from "./moments";

export function Summary({ review }: { review: Review }) {
  const { player, summary, survival, exact, ms } = review;
  return (
    <div className="card summary">
      {player && (
        <p className="note">
          Played by <bdi>{player}</bdi>
        </p>
      )}
      <h3>{summary}</h3>
      <p>
        Chance of surviving the guesses taken: <b>{percent(survival, true)}%</b>
        {!exact && ", by estimate"}
      </p>
      <Figures figures={measures(review.measures, ms)} />
    </div>
  );
}

interface FindingsProps {
  review: Review;
  step: number;
  onChoose: (step: number) => void;
}

/** The slips, the sound guesses and the hesitations, each a way to its move. */
export function Findings({ review: { moves, hesitations }, step, onChoose }: FindingsProps) {
  const item = (at: number, title: ReactNode, text: string) => (
    <li key={at}>
      <button aria-current={at === step} onClick={() => onChoose(at)}>
        <span className="heading">
          {title} <span className="note">Move {at + 1}</span>
        </span>{" "}
        {text}
      </button>
    </li>
  );
  const guesses = (areSlips: boolean) =>
    moves.flatMap(({ judgement }, at) =>
      judgement?.risk && Boolean(judgement.better) === areSlips
        ? [item(at, <Verdict name={judgement.verdict} />, judgement.comment)]
        : [],
    );
  const pauses = hesitations.map(({ move, ms, waiting }) =>
    item(move, <b>{seconds(ms)}</b>, waiting.brief),
  );
  return (
    <div className="findings">
      <List title="Slips" items={guesses(true)} none="None: no move took an avoidable risk." />
      <List title="Sound guesses" items={guesses(false)} />
      <List title="Longest hesitations" items={pauses} />
    </div>
  );
}

export function Verdict({ name }: { name: string }) {
  return <b className={`verdict ${verdictClass(name)}`}>{name}</b>;
}

function List({ title, items, none }: { title: string; items: ReactNode[]; none?: string }) {
  if (items.length === 0 && !none) return null;
  return (
    <div className="card">
      <h3>{title}</h3>
      {items.length > 0 ? <ol aria-label={title}>{items}</ol> : <p className="note">{none}</p>}
    </div>
  );
}
