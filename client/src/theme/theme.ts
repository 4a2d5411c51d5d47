import { recall, remember } from "../storage";
import "./theme.css";

const root = document.documentElement;

/** Call once as a page starts. Without a saved choice, the page follows the system. */
export function applySavedTheme(): void {
  const saved = recall("theme");
  if (saved === "light" || saved === "dark") root.dataset.theme = saved;
}

/** Switching back to the system's own theme follows the system again. */
export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (next === system) delete root.dataset.theme;
  else root.dataset.theme = next;
  remember("theme", root.dataset.theme ?? null);
}
