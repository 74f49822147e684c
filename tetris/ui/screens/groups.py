"""How the main menu groups the modes."""

from typing import NamedTuple


class Group(NamedTuple):
    title: str
    piece: str
    modes: tuple[str, ...]


GROUPS = (
    Group("Against the clock", "L", ("sprint", "ultra", "dig", "daily")),
    Group("Endurance", "S", ("marathon", "survival", "zen", "custom")),
    Group("Old school", "J", ("classic", "master", "simple", "retro", "wide")),
)
