import { useRef, type MouseEvent, type PointerEvent } from "react";
import { LONG_PRESS_MS } from "../board/pointing";

/** Times a touch itself, since iOS sends no `contextmenu`. */
export function useLongPress() {
  const press = useRef<{ timer: number; isHeld: boolean; hold: () => void }>(null);
  const cancel = () => clearTimeout(press.current?.timer);

  return {
    cancel,

    begin(event: PointerEvent, act: () => void) {
      cancel();
      press.current = null;
      if (event.pointerType !== "touch") return;
      const hold = () => {
        if (!touch.isHeld) act();
        touch.isHeld = true;
      };
      const touch = { timer: window.setTimeout(hold, LONG_PRESS_MS), isHeld: false, hold };
      press.current = touch;
    },

    /** Whether this `click` or `contextmenu` is only the browser's own account of a long press. */
    claims(event: MouseEvent): boolean {
      const touch = press.current;
      if (!touch || !event.isTrusted) return false;
      if (event.type === "contextmenu") touch.hold();
      else press.current = null;
      return touch.isHeld;
    },
  };
}
