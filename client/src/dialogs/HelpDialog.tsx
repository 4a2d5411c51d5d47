import { useReducer, useState, type KeyboardEvent } from "react";
import { ALL_COMMANDS, COMMANDS, keyName, keysOf, rebind, resetKeys, type Command } from "../keys";
import { Dialog } from "./Dialog";

const UNBINDABLE = ["tab", "shift", "control", "alt", "meta", "capslock", "dead"];

export function HelpDialog({ onClose }: { onClose: () => void }) {
  const [listening, setListening] = useState<Command | null>(null);
  const [, redraw] = useReducer((count: number) => count + 1, 0);

  function takeKey(event: KeyboardEvent) {
    const key = event.key.toLowerCase();
    if (!listening || UNBINDABLE.includes(key)) return;
    event.preventDefault();
    if (key !== "escape") rebind(listening, key);
    setListening(null);
  }

  function reset() {
    resetKeys();
    redraw();
  }

  return (
    <Dialog title="How to play" onClose={onClose}>
      <p>
        Open every cell that has no mine. A number counts the mines in the eight cells around it.
        Once it has that many flags beside it, a <b>chord</b> opens the rest. In <b>flags mode</b>,
        a flag on every mine wins too.
      </p>
      <dl className="habits">
        <dt>Open</dt>
        <dd>Click or tap.</dd>
        <dt>Flag</dt>
        <dd>Right-click or long-press. “Tap to flag” swaps the two.</dd>
        <dt>Chord</dt>
        <dd>Click or tap a number. Or both buttons, the middle one, or Shift + click.</dd>
      </dl>
      <div className="sheet-top">
        <h3>
          Keys <small className="note">Choose one to change it.</small>
        </h3>
        <button className="link" onClick={reset}>
          Reset keys
        </button>
      </div>
      <div className="keys">
        {ALL_COMMANDS.map((command) => (
          <button
            key={command}
            onClick={() => setListening(command)}
            onKeyDown={takeKey}
            onBlur={() => setListening(null)}
          >
            <span>{COMMANDS[command].meaning}</span>
            {listening === command ? (
              <kbd>Press a key</kbd>
            ) : (
              keysOf(command).map((key) => <kbd key={key}>{keyName(key)}</kbd>)
            )}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
