import {
  memo,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  useState,
  type Ref,
} from "react";
import "./board.css";
import { Cell, type Mark } from "./Cell";
import type { CellData, GameData, Spot } from "./gameData";
import { pressedBy, type Action } from "./mouse";
import { listenToMouse, listenToTouch, type Pointing } from "./pointing";

/** Values by `[y][x]`, with holes where there is none. */
export type Layer<T> = readonly (LayerRow<T> | undefined)[];
type LayerRow<T> = readonly (T | undefined)[];

export interface BoardHandle {
  readonly cursor: Spot;
  /** Moves the cursor, and the focus with it. Off the board, nothing happens. */
  focus(spot?: Spot): void;
  /** Scrolls to a cell, and leaves the focus where it is. */
  show(spot: Spot): void;
}

interface BoardProps {
  gameData: GameData;
  marks?: Layer<Mark>;
  odds?: Layer<number>;
  /** Cells that look pressed, besides those under the pointer. */
  pressed?: readonly Spot[];
  showsAxes?: boolean;
  /** Without it the board is only a picture. */
  onAction?: (action: Action, cell: CellData) => void;
  ref?: Ref<BoardHandle>;
}

export function layerOf<T>(entries: readonly (readonly [Spot, T])[]): Layer<T> {
  const layer: T[][] = [];
  for (const [{ y, x }, value] of entries) (layer[y] ??= [])[x] = value;
  return layer;
}

/** Draws a position and reports what the mouse and fingers do to it. It knows no rule. */
export function Board({
  gameData,
  marks,
  odds,
  pressed = [],
  showsAxes,
  onAction,
  ref,
}: BoardProps) {
  const grid = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<Spot>({ y: 0, x: 0 });
  const [heldAction, setHeldAction] = useState<Action | null>(null);
  const [heldCell, setHeldCell] = useState<CellData | null>(null);
  const [rows, cols] = [gameData.length, gameData[0]?.length ?? 0];

  function cellAt(target: EventTarget | null): CellData | null {
    if (!(target instanceof HTMLElement && grid.current?.contains(target))) return null;
    return gameData[Number(target.dataset.y)]?.[Number(target.dataset.x)] ?? null;
  }

  const elementAt = ({ y, x }: Spot) =>
    grid.current?.children[y]?.children[x] as HTMLElement | undefined;
  const show = (spot: Spot) =>
    elementAt(spot)?.scrollIntoView({ block: "nearest", inline: "nearest" });

  useImperativeHandle(ref, () => ({
    cursor,
    show,
    focus(spot = cursor) {
      elementAt(spot)?.focus({ preventScroll: true });
      show(spot);
    },
  }));

  const currentCellAt = useEffectEvent(cellAt);
  const act = useEffectEvent<Pointing["act"]>((action, cell) => onAction?.(action, cell));
  useEffect(() => {
    if (!grid.current) return;
    const listening = new AbortController();
    const pointing: Pointing = {
      cellAt: (target) => currentCellAt(target),
      act: (action, cell) => act(action, cell),
      hold(action, cell) {
        setHeldAction(action);
        setHeldCell(cell);
      },
    };
    listenToMouse(grid.current, pointing, listening.signal);
    listenToTouch(grid.current, pointing, listening.signal);
    return () => listening.abort();
  }, []);

  const held = onAction && heldCell ? pressedBy(heldAction, heldCell, gameData) : [];
  const down = layerOf([...pressed, ...held].map((spot) => [spot, true] as const));
  return (
    <div className={showsAxes ? "board-frame shows-axes" : "board-frame"}>
      <Axis className="axis-cols" length={cols} />
      <Axis className="axis-rows" length={rows} />
      <div
        ref={grid}
        role="grid"
        className="board"
        aria-label={`Minefield, ${rows} rows by ${cols} columns`}
        aria-readonly={!onAction}
        onFocus={(event) => setCursor(cellAt(event.target) ?? cursor)}
      >
        {gameData.map((cells, y) => (
          <Row
            key={y}
            cells={cells}
            cursorX={cursor.y === y ? cursor.x : null}
            pressed={down[y]}
            marks={marks?.[y]}
            odds={odds?.[y]}
          />
        ))}
      </div>
    </div>
  );
}

interface RowProps {
  cells: readonly CellData[];
  cursorX: number | null;
  pressed?: LayerRow<boolean>;
  marks?: LayerRow<Mark>;
  odds?: LayerRow<number>;
}

const Row = memo(function Row({ cells, cursorX, pressed, marks, odds }: RowProps) {
  return (
    <div role="row" className="row">
      {cells.map((data, x) => (
        <Cell
          key={x}
          data={data}
          isCursor={x === cursorX}
          isPressed={pressed?.[x] ?? false}
          mark={marks?.[x]}
          odds={odds?.[x]}
        />
      ))}
    </div>
  );
});

const Axis = memo(function Axis({ className, length }: { className: string; length: number }) {
  return (
    <div className={`axis ${className}`} aria-hidden="true">
      {Array.from({ length }, (_, at) => (
        <span key={at}>{at + 1}</span>
      ))}
    </div>
  );
});
