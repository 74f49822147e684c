"""Every mode that one player plays against the clock or the stack."""

from dataclasses import replace

from tetris.engine import Rules
from tetris.engine.limits import SECOND_US
from tetris.engine.rules import GUIDELINE_GRAVITY_US
from tetris.engine.scoring import TGM_LAST_LEVEL
from tetris.modes.custom import CUSTOM
from tetris.modes.mode import Choices, Mode, Option, Value, numbers
from tetris.modes.tributes import RETRO, SIMPLE, WIDE

MODERN = Rules(countdown_us=1_800_000)
RACE = replace(MODERN, opening="no_sz_pair")
ULTRA = replace(RACE, goal_time_us=120 * SECOND_US, perfect_clear_points=3000)
ARCADE = Rules(
    buffer=2, previews=1, hold=False, hard_drop=False, half_turn=False, gravity_us=(), start_level=0
)
NES = replace(
    ARCADE,
    rotation="nes",
    randomizer="nes",
    timing="nes",
    scoring="nes",
    top_out="overlap",
    ghost=False,
)
TGM = replace(
    ARCADE,
    rotation="ars",
    randomizer="history",
    timing="tgm",
    scoring="tgm",
    top_out="blocked",
    countdown_us=MODERN.countdown_us,
    goal_level=TGM_LAST_LEVEL,
    ghost_below_level=100,
)


def _marathon(choices: Choices) -> Rules:
    return replace(
        MODERN,
        gravity_us=GUIDELINE_GRAVITY_US,
        clear_delay_us=200_000,
        lines_per_level=10,
        start_level=int(choices["level"]),
        goal_lines=int(choices["lines"]),
    )


def _lines(*counts: int, default: int) -> Option:
    labels: dict[Value, str] = {count: f"{count} lines" if count else "Endless" for count in counts}
    return Option("lines", "Goal", labels, default)


def _level(first: int, last: int) -> Option:
    return Option("level", "Starting level", numbers(first, last), first, ranked=False)


MODES = {
    mode.name: mode
    for mode in (
        Mode(
            "marathon",
            "Marathon",
            "Score high as the pieces fall ever faster.",
            _marathon,
            options=(_lines(150, 0, default=150), _level(1, 20)),
        ),
        Mode(
            "sprint",
            "Sprint",
            "Clear the lines as fast as you can.",
            lambda choices: replace(RACE, opening="no_overhang", goal_lines=int(choices["lines"])),
            "race",
            (_lines(20, 40, 100, default=40),),
        ),
        Mode("ultra", "Ultra", "Score all you can in two minutes.", lambda _: ULTRA),
        Mode(
            "dig",
            "Dig",
            "Race down through rows full of holes.",
            lambda choices: replace(RACE, goal_cheese=int(choices["lines"])),
            "race",
            (_lines(10, 18, 100, default=10),),
        ),
        Mode("daily", "Daily", "Ultra on the same pieces for everyone.", lambda _: ULTRA),
        Mode(
            "survival",
            "Survival",
            "Outlast garbage that rises ever faster.",
            lambda _: replace(MODERN, rising_garbage_us=3 * SECOND_US),
            "endure",
        ),
        Mode(
            "zen",
            "Zen",
            "No way to lose. It waits where you left it.",
            lambda _: Rules(top_out="never"),
            "lines",
        ),
        Mode(
            "classic",
            "Classic",
            "The NES rules of 1989, to the frame.",
            lambda choices: replace(NES, start_level=int(choices["level"])),
            options=(_level(0, 19),),
        ),
        Mode("master", "Master", "Arcade rules up to 20G. Earn a grade.", lambda _: TGM),
        SIMPLE,
        RETRO,
        WIDE,
        CUSTOM,
    )
}
