"""Three tributes to the tutorials that people learn to write Tetris from."""

from dataclasses import replace

from tetris.engine import Rules
from tetris.engine.limits import SECOND_US
from tetris.engine.timing.tutorial import FRAMES_A_SECOND
from tetris.modes.mode import Mode

_TUTORIAL = Rules(
    rotation="simple",
    buffer=0,
    randomizer="uniform",
    previews=0,
    hold=False,
    half_turn=False,
    ghost=False,
    timing="tutorial",
    scoring="lines",
    top_out="blocked",
)
_SIMPLE = replace(
    _TUTORIAL, gravity_us=(700_000,), hard_drop=False, soft_drop="step", top_out="top_row"
)
_RETRO = replace(
    _TUTORIAL,
    height=22,
    rotation="retro",
    gravity_us=(300_000,),
    clear_delay_us=300_000,
    soft_drop="step_and_lock",
)
_WIDE = replace(
    _TUTORIAL,
    width=15,
    height=19,
    rotation="wide",
    previews=1,
    # From level 12 on a row takes one frame.
    gravity_us=tuple(
        FRAMES_A_SECOND // (2 * level) * SECOND_US // FRAMES_A_SECOND for level in range(1, 13)
    ),
    lines_per_level=10,
    auto_shift=False,
    random_tiles=4,
)

SIMPLE = Mode("simple", "Simple", "Four keys and no frills.", lambda _: _SIMPLE, "lines")
RETRO = Mode("retro", "Retro", "Bevelled tiles, as on an old desktop.", lambda _: _RETRO, "lines")
WIDE = Mode("wide", "Wide", "Fifteen columns of glossy tiles.", lambda _: _WIDE, "lines")
