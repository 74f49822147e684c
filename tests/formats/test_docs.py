import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.formats.games import STORED
from tetris import engine, formats
from tetris.cli import main
from tetris.commands import play
from tetris.engine.rules import BOUNDS, CHOICES

DOCS = Path(__file__).parents[2] / "docs"
API = (DOCS / "api.md").read_text("utf-8")


@pytest.mark.parametrize("page", ["api.md", "formats.md"])
def test_the_examples_run(page):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(str(DOCS / page), False, optionflags=flags, encoding="utf-8")
    assert result.attempted > 5
    assert result.failed == 0


def test_every_public_name_is_on_the_page():
    names = [*engine.__all__, *formats.__all__, *formats.fumen.__all__]
    assert [name for name in names if name not in API] == []


def test_the_stated_bounds_are_the_engines():
    for name in (*BOUNDS, *CHOICES):
        [row] = [line for line in API.splitlines() if line.startswith(f"| `{name}` | `")]
        assert f"| `{getattr(engine.GUIDELINE, name)}` |" in row
        if name in BOUNDS:
            assert "| {} to {:,} |".format(*BOUNDS[name]) in row
        else:
            assert all(f"`{choice}`" in row for choice in CHOICES[name])


def test_the_commands_run(tmp_path, monkeypatch):
    lines = re.findall(r"^tetris (.*)", (DOCS / "replays.md").read_text("utf-8"), re.MULTILINE)
    shutil.copytree(STORED, tmp_path / "tests" / "data" / "replays")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(play, "play", lambda *_: 0)
    assert [main(shlex.split(line)) for line in lines] == [0, 0, 0]
