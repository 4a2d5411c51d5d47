import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { BombermanGame } from "../api/client";
import { applySavedTheme } from "../theme/theme";
import { Bomberman } from "./Bomberman";
import { Round } from "./round";
import "./bomberman.css";

applySavedTheme();

const dealt = JSON.parse(document.getElementById("game")!.textContent) as BombermanGame;
const root = createRoot(document.getElementById("root")!);
// The cells must be there by the load event, and React would otherwise draw them later.
flushSync(() => root.render(<Bomberman first={new Round(dealt)} />));
