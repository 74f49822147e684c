"""The eight opponents of Versus."""

from typing import NamedTuple

from tetris.bot.aims import AIMS, Effort
from tetris.bot.player import BotPlayer
from tetris.engine import Rules


class Level(NamedTuple):
    """A weak level is slow, looks at few previews and misses spins. None plays at random."""

    number: int
    pps: float
    effort: Effort
    aim: str
    spins: bool
    apm: int
    """About what it sends in a match, to show in a menu."""

    def player(self, rules: Rules) -> BotPlayer:
        """A fresh player for one round. Give its game `BOT_HANDLING`."""
        return BotPlayer(rules, AIMS[self.aim]._replace(spins=self.spins), self.pps, self.effort)


LEVELS = {
    level.number: level
    for level in (
        Level(1, 0.4, Effort(1, 1), "attack", False, 5),
        Level(2, 0.6, Effort(1, 1), "attack", False, 9),
        Level(3, 0.8, Effort(2, 2), "attack", False, 15),
        Level(4, 1.0, Effort(2, 3), "attack", True, 23),
        Level(5, 1.25, Effort(3, 3), "attack", True, 33),
        Level(6, 1.5, Effort(4, 3), "attack", True, 44),
        Level(7, 1.8, Effort(5, 4), "attack", True, 57),
        Level(8, 2.2, Effort(6, 6), "attack", True, 75),
    )
}
