import { block, CLOSED, type CellData, type GameData } from "./gameData";

export type Action = "open" | "flag" | "chord";
export type Button = "left" | "middle" | "right";

/** What the next release does. A "wasted" right press on an open cell may yet become a chord. */
type Gesture = "nothing" | "click" | "chord" | "wasted";

export function clickAction(cell: CellData): Action {
  return cell.isRevealed ? "chord" : "open";
}

/** The cells that look pressed while this action is held or on its way to the server. */
export function pressedBy(action: Action | null, cell: CellData, gameData: GameData): CellData[] {
  const touched = action === "chord" ? block(gameData, cell) : action === "open" ? [cell] : [];
  return touched.filter(({ face }) => face === CLOSED);
}

/** Buttons into actions, with the habits of ranked players. `cell` is null off the board. */
export class Mouse {
  private readonly held = new Set<Button>();
  private gesture: Gesture = "nothing";

  get isHeld(): boolean {
    return this.held.size > 0;
  }

  cancel(): void {
    this.held.clear();
    this.gesture = "nothing";
  }

  press(button: Button, cell: CellData | null, shift = false): Action | null {
    this.held.add(button);
    if (button === "middle" || this.held.size > 1 || (shift && button === "left")) {
      this.gesture = "chord";
    } else if (button === "left") {
      this.gesture = "click";
    } else if (cell?.isRevealed) {
      this.gesture = "wasted";
    } else {
      this.gesture = "nothing";
      return cell && "flag";
    }
    return null;
  }

  release(button: Button, cell: CellData | null): Action | null {
    if (!this.held.delete(button)) return null;
    const action = this.pendingAction(cell);
    this.gesture = "nothing";
    return action;
  }

  pendingAction(cell: CellData | null): Action | null {
    if (!cell) return null;
    if (this.gesture === "click") return clickAction(cell);
    if (this.gesture === "chord") return "chord";
    return this.gesture === "wasted" && cell.isRevealed ? "flag" : null;
  }
}
