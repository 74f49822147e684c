import doctest
from pathlib import Path

import pytest

from tetris import engine, formats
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
