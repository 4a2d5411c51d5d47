import { useState, type ReactNode, type SyntheticEvent } from "react";
import { messageOf } from "../api/client";

interface FormProps {
  action: string;
  /** Gets each field's text by its name. What it throws is shown. */
  onSubmit: (field: (name: string) => string) => Promise<void>;
  children?: ReactNode;
}

export function Form({ action, onSubmit, children }: FormProps) {
  const [fault, setFault] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    if (isBusy) return;
    const fields = new FormData(event.currentTarget);
    setBusy(true);
    setFault(null);
    onSubmit((name) => (fields.get(name) as string).trim())
      .catch((error) => setFault(messageOf(error)))
      .finally(() => setBusy(false));
  }

  return (
    <form onSubmit={submit} aria-busy={isBusy}>
      <div className="fields">
        {children}
        <button className="primary">{action}</button>
      </div>
      {fault && (
        <p className="warning" role="alert">
          {fault}
        </p>
      )}
    </form>
  );
}
