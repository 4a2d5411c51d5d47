import type { Advice } from "../api/client";

/** A hint's whole argument, folded away: the board marks only what its last step rests on. */
export function Proof({ advice: { text, brief, risk } }: { advice: Advice }) {
  if (text === brief) return null;
  return (
    <details key={text} className="proof">
      <summary>{risk > 0 ? "Full reason" : "Full proof"}</summary>
      <p>{text}</p>
    </details>
  );
}
