"""Finesse, drills, hints and game review: judgement of play, with no drawing."""
