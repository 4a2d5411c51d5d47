import { applySavedTheme } from "./theme/theme";

applySavedTheme();
