"""Drawing: a canvas that repaints only what changed, and what is drawn on it."""
