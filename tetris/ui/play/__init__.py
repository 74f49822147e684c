"""The scenes in which a game is played, paused and summed up."""
