import type { CellData } from "./gameData";
import { clickAction, Mouse, type Action, type Button } from "./mouse";

/** Shorter than Android's own long press, which would cancel the touch. */
export const LONG_PRESS_MS = 320;
const SLIP_PIXELS = 10;
const BUZZ_MS = 15;
/** A click this soon after a release belongs to it. */
const SAME_CLICK_MS = 50;
const BUTTONS: readonly Button[] = ["left", "middle", "right"];

export interface Pointing {
  cellAt(target: EventTarget | null): CellData | null;
  act(action: Action, cell: CellData): void;
  /** What is held down now, so that it can look pressed. */
  hold(action: Action | null, cell: CellData | null): void;
}

/** Mouse events, because pointer events say nothing of a second button. */
export function listenToMouse(board: HTMLElement, to: Pointing, signal: AbortSignal): void {
  const mouse = new Mouse();
  let releasedAt = -Infinity;

  function follow(event: MouseEvent, step?: (cell: CellData | null) => Action | null) {
    const cell = to.cellAt(event.target);
    const action = step?.(cell);
    if (action && cell) to.act(action, cell);
    to.hold(mouse.pendingAction(cell), cell);
  }

  function press(event: MouseEvent) {
    // Control + click is a Mac's right click.
    const button = event.ctrlKey && event.button === 0 ? "right" : BUTTONS[event.button];
    if (!button) return;
    // The middle button would start scrolling.
    if (button === "middle") event.preventDefault();
    // With no other button down, any that still counts as held lost its release.
    if ([1, 2, 4].includes(event.buttons)) mouse.cancel();
    if (mouse.isHeld || to.cellAt(event.target)) {
      follow(event, (cell) => mouse.press(button, cell, event.shiftKey));
    }
  }

  function release(event: MouseEvent) {
    const button = BUTTONS[event.button];
    releasedAt = event.timeStamp;
    if (button && mouse.isHeld) follow(event, (cell) => mouse.release(button, cell));
  }

  /** Voice control and some screen readers click without pressing. */
  function click(event: MouseEvent) {
    if (event.detail === 0 && event.timeStamp - releasedAt > SAME_CLICK_MS) {
      follow(event, (cell) => cell && clickAction(cell));
    }
  }

  function cancel() {
    mouse.cancel();
    to.hold(null, null);
  }

  window.addEventListener("mousedown", press, { signal });
  window.addEventListener("mousemove", (event) => mouse.isHeld && follow(event), { signal });
  window.addEventListener("mouseup", release, { signal });
  window.addEventListener("blur", cancel, { signal });
  board.addEventListener("click", click, { signal });
  board.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}

interface Finger {
  target: EventTarget;
  startX: number;
  startY: number;
  timer: number;
}

/** A timer makes the long press, since iOS sends no `contextmenu`. A finger that moves scrolls. */
export function listenToTouch(board: HTMLElement, to: Pointing, signal: AbortSignal): void {
  const fingers = new Map<number, Finger>();

  /** The cell under a finger that has done nothing yet. */
  function lift(id: number): CellData | null {
    const finger = fingers.get(id);
    fingers.delete(id);
    clearTimeout(finger?.timer);
    to.hold(null, null);
    return finger ? to.cellAt(finger.target) : null;
  }

  function longPress(id: number) {
    const cell = lift(id);
    if (!cell) return;
    to.act(cell.isRevealed ? "chord" : "flag", cell);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }

  function start(event: TouchEvent) {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const timer = window.setTimeout(() => longPress(identifier), LONG_PRESS_MS);
      fingers.set(identifier, { target, startX: clientX, startY: clientY, timer });
      const cell = to.cellAt(target);
      to.hold(cell && clickAction(cell), cell);
    }
  }

  function move(event: TouchEvent) {
    for (const { identifier, clientX, clientY } of event.changedTouches) {
      const finger = fingers.get(identifier);
      const slip = finger ? Math.hypot(clientX - finger.startX, clientY - finger.startY) : 0;
      // Every finger, because one of a pinch may hold still.
      if (slip > SLIP_PIXELS) cancel();
    }
  }

  function end(event: TouchEvent) {
    // A touch that the browser has taken, as to stop a fling, is no tap.
    if (!event.cancelable && event.isTrusted) return cancel();
    // Or else the browser repeats the tap as mouse events.
    event.preventDefault();
    for (const { identifier } of event.changedTouches) {
      const cell = lift(identifier);
      if (cell) to.act(clickAction(cell), cell);
    }
  }

  function cancel() {
    for (const id of fingers.keys()) lift(id);
  }

  board.addEventListener("touchstart", start, { signal, passive: true });
  board.addEventListener("touchmove", move, { signal, passive: true });
  board.addEventListener("touchend", end, { signal });
  board.addEventListener("touchcancel", cancel, { signal });
  signal.addEventListener("abort", cancel);
}
