"""The picture of a game: the well, its effects and the panels around it."""
