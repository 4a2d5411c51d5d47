"""The game in a window."""

import os

# pygame greets on import unless this is set first.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
