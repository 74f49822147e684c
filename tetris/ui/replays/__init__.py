"""Watching, keeping, sharing and racing replays."""
