import subprocess
import sys
from pathlib import Path

import pytest

LATE = ("bot", "coach", "ui.drills", "ui.practice", "ui.replays", "ui.review", "ui.versus")


def loaded_by(launch):
    script = f"import sys; from tests.ui.driver import Driver; {launch}; print(*sys.modules)"
    root = Path(__file__).parents[2]
    return subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()


@pytest.mark.parametrize(
    ("launch", "unneeded"),
    [
        ("Driver()", (*LATE, "ui.play", "formats.fumen")),
        ("Driver('zen')", ("bot.search", "ui.practice", "ui.replays", "ui.review")),
    ],
)
def test_a_first_frame_loads_only_what_it_needs(launch, unneeded):
    prefixes = tuple(f"tetris.{name}" for name in unneeded)
    assert [name for name in loaded_by(launch) if name.startswith(prefixes)] == []


def test_play_is_loaded_while_the_menu_stands_still():
    assert "tetris.ui.play.play" in loaded_by("Driver().wait(500)")
