"""The game in a window."""

import os

# On import pygame greets, and names the window's class after the script, unless these are set.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "demine")
