import io
import json
import subprocess
import sys

import pytest

from tests.formats.games import RESULTS, STORED, stored_code
from tests.formats.test_codec import forged
from tetris.cli import main
from tetris.commands import play

SPRINT = str(STORED / "sprint.replay")
LINK = f"https://example.org/#{stored_code()}"


@pytest.fixture
def windows(monkeypatch):
    """The calls that would have opened a window."""
    opened = []
    monkeypatch.setattr(play, "play", lambda *call: opened.append(call) or 0)
    return opened


@pytest.mark.parametrize("source", [[SPRINT], [LINK], [f"<{LINK[:700]}", f"{LINK[700:]}>."], ["-"]])
def test_verify_takes_a_file_a_link_or_stdin(source, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINK.encode("utf-16"))))
    assert main(["verify", *source, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == RESULTS["sprint"]


def test_verify_prints_the_result_and_the_board(capsys):
    assert main(["verify", SPRINT]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert {"mode     sprint", "outcome  goal", "time     1:13.565", "lines    40"} <= set(lines)
    assert lines[-1] == RESULTS["sprint"]["board"][-1]


def test_verify_tells_a_label_from_the_rules(capsys):
    assert main(["verify", forged({"mode": "sprint", "rules": {"goal_lines": 1}})]) == 0
    assert "not a mode's standard rules" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["verify", "missing.replay"], "'missing.replay' is not a file"),
        (["verify", str(STORED)], "replays: "),
        (["verify", __file__.replace("test_cli.py", "../data/srs.jsonl")], "no replay"),
        (["verify", SPRINT, SPRINT], "one file at a time"),
        (["verify", ""], "empty"),
        (["verify", LINK[:500]], "cut off"),
        (["verify", LINK.replace("RPL1", "RPL7")], "newer version"),
        (["verify", "v115@vhAAgH"], "a fumen, not a replay"),
        (["verify"], "required"),
        (["watch", LINK[:500]], "cut off"),
        (["watch", "v115@vhAAg"], "cut off"),
        (["dance"], "invalid choice"),
        (["--speed\n3"], "--help"),
    ],
)
def test_bad_input_is_exit_code_2_and_one_line(argv, cause, capsys, windows):
    assert main(argv) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), windows) == ("", 1, [])
    assert cause in printed.err


@pytest.mark.parametrize(
    ("argv", "text"),
    [
        (["watch", SPRINT, "--data-dir", "saves"], stored_code()),
        (["--data-dir", "saves", "watch", "https://fumen.zui.jp/?v115@vhAAgH"], "v115@vhAAgH"),
    ],
)
def test_watch_hands_the_text_to_the_window(argv, text, windows):
    assert main(argv) == 0
    [(arguments, shared_text)] = windows
    assert (shared_text, str(arguments.data_dir)) == (text, "saves")


def test_no_command_opens_the_window(windows):
    assert main(["--mode", "sprint", "--seed", "3"]) == 0
    [(arguments,)] = windows
    assert (arguments.mode, arguments.seed) == ("sprint", "3")


def test_verify_never_loads_pygame():
    script = "import sys, tetris.cli; tetris.cli.main(); sys.exit('pygame' in sys.modules)"
    command = [sys.executable, "-c", script, "verify", SPRINT, "--json"]
    assert json.loads(subprocess.check_output(command, cwd=STORED.parents[2]))["lines"] == 40
