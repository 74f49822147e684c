"""Each level of the bot against the one below, in seeded first-to-three matches."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tetris.bot.levels import LEVELS
from tetris.bot.windowless import play_match
from tetris.engine.match import Figures

LEAST_SHARE = 0.7
WEAKEST_APM = (4, 7)
STRONGEST_APM = 70
STRONGEST_PPS = 2


def duel(number: int, seeds: range) -> tuple[int, Figures, Figures]:
    """The wins of a level over the one below, and the figures of each."""
    wins, figures = 0, []
    for seed in seeds:
        match = play_match(LEVELS[number], LEVELS[number - 1], seed)
        wins += match.winner == 0
        figures.append((match.figures(0), match.figures(1)))
    upper, lower = (
        Figures(*map(sum, zip(*side, strict=True))) for side in zip(*figures, strict=True)
    )
    return wins, upper, lower


def describe(figures: Figures) -> str:
    return f"{figures.pps:.2f} PPS {figures.apm:5.1f} APM {figures.vs:5.1f} VS"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    upper_levels = list(LEVELS)[1:]
    parser.add_argument("--levels", nargs="+", type=int, choices=upper_levels, default=upper_levels)
    parser.add_argument("--matches", type=int, default=100, help="for each level")
    parser.add_argument("--seed", type=int, default=1, help="of the first match")
    parser.add_argument("--check", action="store_true", help="exit 1 if a target is missed")
    arguments = parser.parse_args()
    if arguments.matches < 1:
        parser.error("--matches must be 1 or more")
    missed = False
    for number in arguments.levels:
        wins, upper, lower = duel(number, range(arguments.seed, arguments.seed + arguments.matches))
        met = wins >= LEAST_SHARE * arguments.matches
        if number - 1 == min(LEVELS):
            met &= WEAKEST_APM[0] <= lower.apm <= WEAKEST_APM[1]
        if number == max(LEVELS):
            met &= upper.apm >= STRONGEST_APM and upper.pps >= STRONGEST_PPS
        missed |= not met
        print(
            f"level {number} ({describe(upper)}) won {wins:3} of {arguments.matches} against "
            f"level {number - 1} ({describe(lower)}){'' if met else '  MISSED'}",
            flush=True,
        )
    return int(arguments.check and missed)


if __name__ == "__main__":
    sys.exit(main())
