"""A game being played: its clock, its help and its saving. Internal."""
