import { useEffect, useState } from "react";
import { Dialog } from "./Dialog";

export function ShareDialog({ link, onClose }: { link: string; onClose: () => void }) {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    // There is no clipboard over plain HTTP, and a browser may refuse it.
    navigator.clipboard?.writeText(link).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }, [link]);
  return (
    <Dialog title="Share this board" onClose={onClose}>
      <p>Whoever opens the link plays the same board from the same first cell.</p>
      <label>
        Link
        <input readOnly data-autofocus value={link} onFocus={(event) => event.target.select()} />
      </label>
      <p className="note" role="status">
        {isCopied ? "Copied to the clipboard." : "Copy it from the box."}
      </p>
    </Dialog>
  );
}
