"""Practice: a board to paint, play on and undo."""
