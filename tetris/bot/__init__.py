"""A player in plain Python: placements, key paths, evaluation and search."""
