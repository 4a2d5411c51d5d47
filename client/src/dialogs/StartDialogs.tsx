import type { BoardSize, Visit } from "../api/client";
import { Dialog } from "./Dialog";
import { Form } from "./Form";

interface StartProps<T> {
  onStart: (wanted: T) => Promise<void>;
  onClose: () => void;
}

export function CustomDialog({
  size,
  maxSide,
  onStart,
  onClose,
}: StartProps<BoardSize> & { size: BoardSize; maxSide: number }) {
  const start = (field: (name: string) => string) =>
    onStart({
      rows: Number(field("rows")),
      cols: Number(field("cols")),
      mines: Number(field("mines")),
    });
  return (
    <Dialog title="Custom board" onClose={onClose}>
      <p>
        Up to {maxSide} × {maxSide}. About one cell in five is a mine on Expert.
      </p>
      <Form action="Play" onSubmit={start}>
        <label>
          Rows
          <input
            name="rows"
            type="number"
            required
            min={2}
            max={maxSide}
            defaultValue={size.rows}
            data-autofocus
          />
        </label>
        <label>
          Columns
          <input
            name="cols"
            type="number"
            required
            min={2}
            max={maxSide}
            defaultValue={size.cols}
          />
        </label>
        <label>
          Mines
          <input
            name="mines"
            type="number"
            required
            min={1}
            max={maxSide ** 2 - 1}
            defaultValue={size.mines}
          />
        </label>
      </Form>
    </Dialog>
  );
}

export function CodeDialog({ onStart, onClose }: StartProps<string>) {
  return (
    <Dialog title="Play a shared board" onClose={onClose}>
      <Form action="Play" onSubmit={(field) => onStart(field("code"))}>
        <label>
          Share code or link
          <input name="code" required autoComplete="off" spellCheck={false} data-autofocus />
        </label>
      </Form>
    </Dialog>
  );
}

export function DailyDialog({
  daily,
  onStart,
  onClose,
}: StartProps<void> & { daily: Visit["daily"] }) {
  return (
    <Dialog title="Daily board" onClose={onClose}>
      <p>
        Everyone gets the same board today: {daily.rows} × {daily.cols} with {daily.mines} mines,
        and logic alone clears it.
      </p>
      <p className="note">
        {daily.tried
          ? "You have begun your ranked try. Return to it, or practise if it has ended."
          : "You have one ranked try. Its clock starts with this button and never stops."}
      </p>
      <Form action={daily.tried ? "Play again" : "Start the clock"} onSubmit={() => onStart()} />
    </Dialog>
  );
}
