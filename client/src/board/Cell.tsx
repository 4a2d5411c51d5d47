import { memo, type CSSProperties } from "react";
import { Icon } from "../theme/Icon";
import { CLOSED, faceName, HIT_MINE, placeName, WRONG_FLAG, type CellData } from "./gameData";

const MARK_NAMES = {
  safe: "safe",
  guess: "best guess",
  number: "read by the hint",
  involved: "part of the hint",
  mine: "proven mine",
  played: "played next",
};

/** A cell's part in a hint or a review. */
export type Mark = keyof typeof MARK_NAMES;

interface CellProps {
  data: CellData;
  isCursor: boolean;
  isPressed: boolean;
  mark?: Mark;
  /** The chance of a mine, in whole percent. */
  odds?: number;
}

function content({ face, isFlagged, isMine, neighbor }: CellData, mark?: Mark, odds?: number) {
  if (face === WRONG_FLAG) {
    return (
      <>
        <Icon name="flag" />
        <Icon name="cross" />
      </>
    );
  }
  if (isFlagged) return <Icon name="flag" />;
  if (isMine || mark === "mine" || odds === 100) return <Icon name="mine" />;
  if (mark === "safe") return <Icon name="check" />;
  return odds ?? (mark === "guess" ? "?" : neighbor || null);
}

export const Cell = memo(function Cell({ data, isCursor, isPressed, mark, odds }: CellProps) {
  const shownOdds = data.face === CLOSED ? odds : undefined;
  const hasOdds = shownOdds !== undefined;
  const classes = [
    "cell",
    data.isRevealed ? "is-revealed" : "is-closed",
    data.neighbor && `number-${data.neighbor}`,
    data.isFlagged && "is-flagged",
    data.isMine && "is-mine",
    data.face === HIT_MINE && "is-hit",
    data.face === WRONG_FLAG && "is-wrong",
    isPressed && "is-pressed",
    hasOdds && (shownOdds === 0 ? "has-odds is-sure" : "has-odds"),
    mark && `mark-${mark}`,
  ];
  const words = [faceName(data.face), mark && MARK_NAMES[mark], hasOdds && `${shownOdds}% mine`];
  return (
    <div
      role="gridcell"
      className={classes.filter(Boolean).join(" ")}
      style={hasOdds ? ({ "--odds": shownOdds } as CSSProperties) : undefined}
      tabIndex={isCursor ? 0 : -1}
      aria-label={`${words.filter(Boolean).join(", ")} at ${placeName(data)}`}
      data-y={data.y}
      data-x={data.x}
    >
      {content(data, mark, shownOdds)}
    </div>
  );
});
