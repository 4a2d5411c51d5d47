import { useEffect, useState, useSyncExternalStore } from "react";
import { MoveQueue, type QueueOptions } from "../api/moveQueue";

/** A game's move queue, kept in step with the page's comings and goings. */
export function useQueue(options: QueueOptions) {
  const [queue] = useState(() => new MoveQueue(options));

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const refresh = () => void queue.refresh();
    function onVisibility() {
      const { game } = queue.getState();
      if (!document.hidden) refresh();
      else if (game?.clock_running && !game.ranked) queue.push({ action: "pause" });
    }
    document.addEventListener("visibilitychange", onVisibility, { signal });
    // Another window may have played, and its move numbers are taken.
    window.addEventListener("focus", refresh, { signal });
    window.addEventListener("online", refresh, { signal });
    refresh();
    return () => {
      listening.abort();
      queue.close();
    };
  }, [queue]);

  return [queue, useSyncExternalStore(queue.subscribe, queue.getState)] as const;
}
