"""The runtime's sources, cache and library."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.browser import hosting
from tests.browser.hosting import ROOT, recipe, website

sources = recipe.sources
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the recipe runs on Linux")


@linux_only
def test_a_runtime_that_cannot_be_built_points_to_the_stock_one(tmp_path):
    with hosting.serving(tmp_path) as empty_mirror:
        settings = {
            "TETRIS_BUILD_CACHE": str(tmp_path / "cache"),
            "DEBIAN_MIRROR": empty_mirror.url,
        }
        command = [sys.executable, ROOT / "build/bundle.py", "--out", tmp_path / "web"]
        result = subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)
    assert result.returncode == 1
    assert f"Cannot download {empty_mirror.url}" in result.stderr
    assert "--runtime stock" in result.stderr
    assert "Traceback" not in result.stderr


def test_other_systems_are_told_why(monkeypatch, tmp_path):
    monkeypatch.setenv("TETRIS_BUILD_CACHE", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(website.BuildError, match=r"(?s)Linux only.*--runtime stock"):
        website.self_hosted()


def test_a_source_with_the_wrong_checksum_is_refused_and_not_kept(monkeypatch, tmp_path):
    with hosting.serving(tmp_path) as mirror:
        mirror.replaced[f"pool/main/z/zlib/{sources.ZLIB.name}"] = b"something else"
        monkeypatch.setenv("DEBIAN_MIRROR", mirror.url)
        with pytest.raises(website.BuildError, match="does not match its pinned checksum"):
            sources.fetch(sources.ZLIB, tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "addition", "redone"),
    [
        ("host.c", "int more;", ["link"]),
        ("steps/font.sh", "true", ["font", "pygame", "link"]),
        ("steps/python.sh", "# A comment.", []),
    ],
)
def test_a_change_redoes_only_the_steps_that_it_touches(
    monkeypatch, tmp_path, name, addition, redone
):
    before = {step.name: step.folder for step in recipe.STEPS}
    monkeypatch.setattr(recipe, "RECIPE", shutil.copytree(recipe.RECIPE, tmp_path / "recipe"))
    with (recipe.RECIPE / name).open("a") as file:
        file.write(addition + "\n")
    assert [step.name for step in recipe.STEPS if step.folder != before[step.name]] == redone


def test_the_workflow_passes_actionlint():
    actionlint = shutil.which("actionlint")
    if not actionlint:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("actionlint is not on the PATH")
    workflows = list(ROOT.glob(".github/workflows/*.yml"))
    assert workflows
    result = subprocess.run([actionlint, *workflows], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
