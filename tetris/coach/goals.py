"""What a puzzle asks for, as a test and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris.bot.grid import Grid
from tetris.engine import Locked, Spin

_SIZES = ("", "single", "double", "triple")


class Goal(NamedTuple):
    """All of the parts that are set must hold at once."""

    clears: tuple[str, ...] = ()
    """Clears by their `clear_name`, in this order, with any others between them."""
    lines: int = 0
    streak: int = 0
    """Pieces in a row that each clear a line."""
    no_holes: bool = False
    perfect: bool = False

    def is_met(self, locks: Sequence[Locked], grid: Grid, bits: int) -> bool:
        names = iter(map(clear_name, locks))
        return (
            all(wanted in names for wanted in self.clears)
            and sum(len(lock.rows) for lock in locks) >= self.lines
            and max((lock.combo + 1 for lock in locks), default=0) >= self.streak
            and not (self.no_holes and grid.shadow(bits) != bits)
            and not (self.perfect and bits)
        )

    def __str__(self) -> str:
        parts = []
        if len(self.clears) == 2 and len(set(self.clears)) == 1:
            parts.append(f"make two {self.clears[0]}s")
        elif self.clears:
            parts.append("make a " + ", then a ".join(self.clears))
        if self.lines:
            parts.append(f"clear {self.lines} lines" if self.lines > 1 else "clear a line")
        if self.streak:
            parts.append(f"clear with {self.streak} pieces in a row")
        if self.no_holes:
            parts.append("leave no cell covered")
        if self.perfect:
            parts.append("empty the well")
        sentence = " and ".join(parts)
        return sentence[:1].upper() + sentence[1:]


def clear_name(lock: Locked) -> str:
    """Such as "double", "quad" or "mini T-spin single"; empty if nothing cleared."""
    lines = len(lock.rows)
    if lines >= 4:
        return "quad"
    spin = {Spin.NONE: "", Spin.MINI: "mini T-spin ", Spin.FULL: "T-spin "}[lock.spin]
    return spin + _SIZES[lines] if lines else ""
