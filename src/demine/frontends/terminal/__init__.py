"""The full-screen terminal game.

The app shows one `Scene` at a time. A scene turns input into moves and itself into lines of
styled text, and the `Canvas` repaints the lines that changed.
"""

import os

# Textual reads this once, on import. Its usual 60 would hold a key's repaint back for up to 17 ms,
# and the timer sleeps while nothing changes.
os.environ.setdefault("TEXTUAL_FPS", "1000")
