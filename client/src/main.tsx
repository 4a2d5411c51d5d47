import { createRoot } from "react-dom/client";
// Before the components, whose own styles refine these.
import { applySavedTheme } from "./theme/theme";
import "./app/app.css";
import { App } from "./app/App";

applySavedTheme();
createRoot(document.getElementById("root")!).render(<App />);
