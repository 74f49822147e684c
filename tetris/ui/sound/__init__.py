"""Generated sound effects and music."""
