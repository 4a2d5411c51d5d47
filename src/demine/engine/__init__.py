"""The rules of all five games. Internal. No I/O, no clock, no global randomness."""
