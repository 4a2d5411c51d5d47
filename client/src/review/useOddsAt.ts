import { useEffect, useMemo, useRef, useState } from "react";
import { api, messageOf, type Odds, type Review } from "../api/client";
import { percentages, whenFree } from "../game/useHelp";
import { momentAt } from "./moments";

/** The odds at a step, or none for null. One request at a time, as the server allows. */
export function useOddsAt(review: Review, step: number | null) {
  const [found, setFound] = useState<{ step: number; odds?: Odds; fault?: string } | null>(null);
  const lastRequest = useRef<Promise<void>>(Promise.resolve());

  useEffect(() => {
    if (step === null) return;
    let isWanted = true;
    lastRequest.current = lastRequest.current.then(async () => {
      if (!isWanted) return;
      try {
        setFound({ step, odds: await whenFree(() => api.oddsAt(momentAt(review, step))) });
      } catch (fault) {
        setFound({ step, fault: messageOf(fault) });
      }
    });
    return () => {
      isWanted = false;
    };
  }, [review, step]);

  const { odds, fault } = found?.step === step ? found : {};
  return { odds: useMemo(() => odds && percentages(odds), [odds]), oddsFault: fault };
}
