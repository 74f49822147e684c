"""A refusal names the right cause, and comes before the costly work."""

import os
import subprocess
import sys

import pytest

from tests.formats.games import stored_code
from tests.formats.test_codec import forged
from tetris.engine.rules import CHOICES
from tetris.formats import FormatError, match
from tetris.formats.errors import NewerVersionError
from tetris.formats.pasted import read_shared


@pytest.mark.parametrize("name", [k for k, v in CHOICES.items() if isinstance(v[0], str)])
def test_an_unknown_choice_is_newer(name):
    with pytest.raises(NewerVersionError, match=name):
        read_shared(forged({"rules": {name: "novel"}}))


def test_an_unknown_button_is_newer():
    with pytest.raises(NewerVersionError, match="button 8"):
        read_shared(forged(buttons=b"\x08", waits=b"\0\0"))


def test_a_mail_address_hides_no_replay():
    code = stored_code("dig")
    assert read_shared(f"tom123@example.com wrote:\n> #{code}") == read_shared(code)


def test_a_long_match_is_refused_before_a_round_is_built(monkeypatch):
    monkeypatch.delattr(match, "unpack_game")
    header, half_a_day = b'{"mode":"versus","seed":1}', b"\xff" * 180_000 + b"\0"
    with pytest.raises(FormatError, match="too long"):
        match.unpack_match(
            [b'{"first_to":3,"levels":[0,0]}', header, header, *[b"", half_a_day] * 4]
        )


def test_a_closed_pipe_is_not_bad_input():
    reader, writer = os.pipe()
    os.close(reader)
    script = "import sys, tetris.cli; sys.exit(tetris.cli.main())"
    command = [sys.executable, "-c", script, "verify", stored_code("dig")]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
