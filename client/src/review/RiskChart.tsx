import { memo, type MouseEvent } from "react";
import type { ReviewedMove } from "../api/client";
import { percent } from "../game/useHelp";
import { verdictClass } from "./moments";

const MOST_READ_OUT = 12;

interface RiskChartProps {
  moves: ReviewedMove[];
  step: number;
  onChoose: (step: number) => void;
}

/** A bar for each move that had a risk, over the slider's own scale. */
export function RiskChart({ moves, step, onChoose }: RiskChartProps) {
  const risky = moves.flatMap(({ judgement }, at) =>
    judgement?.risk ? [`move ${at + 1}, ${percent(judgement.risk, true)}%`] : [],
  );
  const more = risky.length > MOST_READ_OUT ? `; and ${risky.length - MOST_READ_OUT} more` : "";
  const words = risky.slice(0, MOST_READ_OUT).join("; ") + more || "none had any";

  function choose({ currentTarget, clientX, target }: MouseEvent<SVGElement>) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const bar = (target as SVGElement).dataset.step;
    onChoose(bar ? Number(bar) : Math.round(((clientX - left) / width) * moves.length));
  }

  const x = across(step, moves);
  return (
    <svg className="risks" role="img" aria-label={`Risk by move: ${words}.`} onClick={choose}>
      {[100, 50, 0].map((level) => (
        <g key={level}>
          <line className="rule" x2="100%" y1={`${100 - level}%`} y2={`${100 - level}%`} />
          <text x="-10" y={`${100 - level}%`}>
            {level}%
          </text>
        </g>
      ))}
      <line className="now" x1={x} x2={x} y2="100%" />
      <Bars moves={moves} />
    </svg>
  );
}

const across = (step: number, moves: ReviewedMove[]) => `${(100 * step) / (moves.length || 1)}%`;

const Bars = memo(function Bars({ moves }: { moves: ReviewedMove[] }) {
  return moves.map(({ judgement }, at) => {
    if (!judgement?.risk) return null;
    const { verdict, risk } = judgement;
    const x = across(at, moves);
    return (
      <line
        key={at}
        className={`bar ${verdictClass(verdict)}`}
        data-step={at}
        x1={x}
        x2={x}
        y1="100%"
        y2={`${100 - 100 * risk}%`}
      >
        <title>{`Move ${at + 1}: ${verdict}, ${percent(risk, true)}%`}</title>
      </line>
    );
  });
});
