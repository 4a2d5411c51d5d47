import { useEffect, useState } from "react";
import { messageOf } from "./client";

/** Asks whenever `ask` changes. The last answer stands until the next one comes. */
export function useAnswer<T>(ask: () => Promise<T>): { answer?: T; fault?: string } {
  const [outcome, setOutcome] = useState<{ answer?: T; fault?: string }>({});
  useEffect(() => {
    let isWanted = true;
    ask().then(
      (answer) => isWanted && setOutcome({ answer }),
      (fault) => isWanted && setOutcome({ fault: messageOf(fault) }),
    );
    return () => {
      isWanted = false;
    };
  }, [ask]);
  return outcome;
}
