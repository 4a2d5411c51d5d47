import type { NewGame } from "../api/client";

interface PresetsProps {
  names: string[];
  chosen: string;
  onChoose: (name: string) => void;
}

export function Presets({ names, chosen, onChoose }: PresetsProps) {
  return (
    <div className="presets" role="group" aria-label="Board">
      {names.map((name) => (
        <button key={name} aria-pressed={name === chosen} onClick={() => onChoose(name)}>
          {name.charAt(0).toUpperCase() + name.slice(1)}
        </button>
      ))}
    </div>
  );
}

interface VariantsProps {
  choice: NewGame;
  onChoose: (choice: NewGame) => void;
}

export function Variants({ choice, onChoose }: VariantsProps) {
  const isFlags = choice.mode === "flags";
  return (
    <>
      <button
        className="switch"
        aria-pressed={choice.no_guess}
        title="Logic alone clears the board"
        onClick={() => onChoose({ ...choice, no_guess: !choice.no_guess })}
      >
        No guessing
      </button>
      <button
        className="switch"
        aria-pressed={isFlags}
        title="A flag on every mine wins too"
        onClick={() => onChoose({ ...choice, mode: isFlags ? "classic" : "flags" })}
      >
        Flags mode
      </button>
    </>
  );
}
