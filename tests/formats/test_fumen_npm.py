"""Our exports, read by the library that most fumen tools are built on."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import platformdirs
import pytest

from tests.formats.games import RESULTS, mash, stored
from tests.formats.test_fumen import as_json
from tetris.engine import Game, Position, Rules
from tetris.formats import Recording, fumen

PACKAGE = "tetris-fumen@1.1.3"


@pytest.fixture(scope="module")
def decode_with_npm():
    cache = platformdirs.user_cache_path("pygame-tetris-tests") / PACKAGE
    modules, npm = cache / "node_modules", shutil.which("npm")
    cannot_run = pytest.fail if os.environ.get("CI") else pytest.skip
    if npm is None:
        cannot_run("needs node and npm")
    if not (modules / "tetris-fumen" / "package.json").exists():
        cache.mkdir(parents=True, exist_ok=True)
        flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        install = [npm, "install", "--prefix", cache, *flags, PACKAGE]
        installed = subprocess.run(install, capture_output=True, text=True, timeout=300)
        if installed.returncode:
            cannot_run(f"could not install {PACKAGE}: {installed.stderr}")

    def decode(texts):
        printed = subprocess.check_output(
            ["node", Path(__file__).with_name("decode_with_npm.js")],
            input=json.dumps(texts),
            env={**os.environ, "NODE_PATH": str(modules)},
            encoding="utf-8",
        )
        return json.loads(printed)

    return decode


def exports():
    for mode in RESULTS:
        if stored(mode).rules.width == 10:
            yield fumen.pages_of(stored(mode))
    for start in (Position(queue="TIO", hold="S"), Position(queue="IIOO"), Position(hold="L")):
        for seed in range(5):
            game = Game(Rules(randomizer="none"), start=start)
            yield fumen.pages_of(mash(Recording("x", game), 30, seed).replay())
        yield (fumen.page_of(start),)
    yield fumen.pages_of(mash(Recording("x", Game(Rules(height=8, top_out="never"))), 500).replay())
    yield (fumen.Page(("SZ.LJOOXX.",) * 23, comment="ünï 漢字 😀 50%+?"), fumen.Page())


def test_our_exports_decode_the_same_in_npm(decode_with_npm):
    ours = list(exports())
    theirs = decode_with_npm([fumen.encode(pages) for pages in ours])
    for pages, read_by_npm in zip(ours, theirs, strict=True):
        assert read_by_npm == [as_json(page) for page in fumen.decode(fumen.encode(pages))]
        assert [{**page, "flags": 0} for page in read_by_npm] == [
            {**as_json(page), "flags": 0} for page in pages
        ]
