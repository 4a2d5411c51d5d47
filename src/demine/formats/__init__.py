"""Files and codes in, engine values out. Internal."""
