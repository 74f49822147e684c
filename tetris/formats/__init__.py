"""Replays, links and fumen: text and bytes in, values out."""
