"""Matches against the bot or a second player, live and as replays."""
