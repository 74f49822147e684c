"""The mode whose rules the player picks."""

from typing import cast

from tetris.engine import Rules
from tetris.engine.limits import SECOND_US
from tetris.engine.rules import GUIDELINE_GRAVITY_US, RandomizerName, RotationName
from tetris.modes.mode import Choices, Mode, Option, Value, numbers

_GRAVITIES: dict[Value, tuple[str, tuple[int, ...]]] = {
    "none": ("None", ()),
    "1": ("1 row/s", (SECOND_US,)),
    "4": ("4 rows/s", (SECOND_US // 4,)),
    "15": ("15 rows/s", (SECOND_US // 15,)),
    "60": ("1G", (SECOND_US // 60,)),
    "instant": ("20G", (0,)),
    "rising": ("Rising", GUIDELINE_GRAVITY_US),
}
# A label, lines and seconds.
_GOALS: dict[Value, tuple[str, int, int]] = {
    "none": ("Endless", 0, 0),
    **{f"{n}l": (f"{n} lines", n, 0) for n in (10, 20, 40, 100, 150, 1000)},
    **{f"{n}m": (f"{n} min", 0, 60 * n) for n in (1, 2, 3, 5, 10)},
}
_SWITCH: dict[Value, str] = {0: "Off", 1: "On"}


def _rules(choices: Choices) -> Rules:
    _, lines, seconds = _GOALS[choices["goal"]]
    return Rules(
        width=int(choices["width"]),
        height=int(choices["height"]),
        gravity_us=_GRAVITIES[choices["gravity"]][1],
        lines_per_level=10 if choices["gravity"] == "rising" else 0,
        rotation=cast(RotationName, choices["rotation"]),
        randomizer=cast(RandomizerName, choices["randomizer"]),
        previews=int(choices["previews"]),
        hold=bool(choices["hold"]),
        invisible=bool(choices["invisible"]),
        ghost=not choices["invisible"],
        goal_lines=lines,
        goal_time_us=seconds * SECOND_US,
        countdown_us=1_800_000,
    )


CUSTOM = Mode(
    "custom",
    "Custom",
    "Your own well, speed and rules.",
    _rules,
    options=(
        Option("width", "Width", numbers(4, 20), 10),
        Option("height", "Height", numbers(6, 40), 20),
        Option("gravity", "Gravity", {key: row[0] for key, row in _GRAVITIES.items()}, "1"),
        Option(
            "rotation",
            "Rotation",
            {"srs": "SRS", "srs+": "SRS+", "ars": "ARS", "nes": "NES"},
            "srs",
        ),
        Option(
            "randomizer",
            "Randomizer",
            {"bag": "7-bag", "uniform": "Uniform", "nes": "NES", "history": "TGM"},
            "bag",
        ),
        Option("previews", "Previews", numbers(0, 6), 5),
        Option("hold", "Hold", _SWITCH, 1),
        Option("invisible", "Invisible stack", _SWITCH, 0),
        Option("goal", "Goal", {key: row[0] for key, row in _GOALS.items()}, "none"),
    ),
)
