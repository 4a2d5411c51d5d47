import { useEffect, useEffectEvent } from "react";

/** Takes a file that is dropped anywhere on the page. */
export function useDroppedFile(onFile: (file: File) => void): void {
  const take = useEffectEvent(onFile);
  useEffect(() => {
    const listening = new AbortController();
    function follow(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Or the browser would leave the game to show the file.
      event.preventDefault();
      document.body.classList.toggle("is-dropping", event.type === "dragover");
      const file = event.dataTransfer.files[0];
      if (event.type === "drop" && file) take(file);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
}
