import textwrap
from urllib.parse import quote

import pytest

from tests.formats.games import stored_code
from tetris.formats import FormatError, fumen, link, read_replay
from tetris.formats.pasted import read_shared

FUMEN = fumen.encode([fumen.Page(("XX.XXIIIIT", "SZ.LJOOXX."), comment="50% + ünï? ~~~>>>")])
CLEAN = {
    "code": stored_code(),
    "link": link(stored_code(), "https://example.org/tetris/?mode=zen&x=%20#old"),
    "fumen": FUMEN,
    "viewer": f"https://knewjade.github.io/fumen-for-mobile/#?d={FUMEN}&screen=view",
}
HABITS = {
    "wrapped": lambda text: "\n".join(textwrap.wrap(text, 60)),
    "wrapped tight with CRLF": lambda text: "\r\n".join(textwrap.wrap(text, 3)) + "\r\n",
    "quoted in a mail": lambda text: textwrap.indent(textwrap.fill(text, 50), "> > "),
    "spaces": lambda text: "  " + " ".join(textwrap.wrap(text, 17)) + "\t",
    "invisible breaks": lambda text: "\u200b\u00ad\u00a0".join(textwrap.wrap(text, 20)),
    "quotes": '"{}"'.format,
    "single quotes": "'{}'".format,
    "curly quotes": "“{}”".format,
    "backticks": "```\n{}\n```".format,
    "angle brackets": "<{}>".format,
    "markdown": "[my run]({})".format,
    "html": '<a href="{}">run</a>'.format,
    "full stop": "{}.".format,
    "sentence": "Look at this: {} and tell me".format,
    "two sentences": "100% mine, {}. Beat it!".format,
    "percent-encoded": lambda text: quote(text, safe=""),
    "percent-encoded twice": lambda text: quote(quote(text, safe="")),
    "percent-encoded and wrapped": lambda text: textwrap.fill(quote(f"<{text}>", safe=""), 7),
    "byte-order mark": "\ufeff{}".format,
    "UTF-8 file": lambda text: f"{text}\r\n".encode("utf-8-sig"),
    "UTF-16 file": lambda text: f"{text}\r\n".encode("utf-16"),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("kind", CLEAN)
def test_pasted_text_reads_as_clean_text_does(kind, habit):
    assert read_shared(HABITS[habit](CLEAN[kind])) == read_shared(CLEAN[kind])


def test_a_link_is_the_base_and_a_fragment_or_the_bare_code():
    assert link("RPL1G", "https://example.org/a/#old") == "https://example.org/a/#RPL1G"
    assert link("RPL1G") == "RPL1G"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("https://example.org/#", "no replay"),
        ("https://example.org/#RPL1", "cut off"),
        (CLEAN["link"][:900] + "...", "cut off"),
        (CLEAN["code"][9:], "start cut off"),
        (b"\x89PNG\r\n", "no replay"),
        ("x" * 2_000_001, "too large"),
        (FUMEN, "a fumen, not a replay"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_text_names_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_replay(text)
