"""Front ends draw, and turn input into moves. Internal. No rule lives here."""
