"""Advice on any game in play: live finesse and hints."""
