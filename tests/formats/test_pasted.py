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
    "after a mail address": "On Monday tom123@example.com wrote:\n> {}".format,
    "after addresses like marks": "m115@Example.org, D100@MAIL.COM, a.v123@x-y.de: {}".format,
    "wrapped after a mail address": lambda text: "v123@a.org\n" + textwrap.fill(text, 3) + " PCO",
    "shortened label": lambda text: f"[{text[: len(text) * 3 // 4]}...]({text})",
    "label with no middle": lambda text: f"[{text[:-20]}…{text[-5:]}]({text})",
    "before another fumen": "{} v115@vhAAgH".format,
    "in a list": "{},v115@vhAAgH".format,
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


WORDS = [
    "PCO",
    "is a TSD",
    "GL HF",
    "10/10",
    "T-spin",
    "4wide?",
    "TSDs 3.5",
    ":D",
    "@tom",
    "YouTube",
]


@pytest.mark.parametrize("words", WORDS)
@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize("text", ["v115@vhAAgH", FUMEN, textwrap.fill(FUMEN, 20)])
def test_words_after_a_fumen_are_left_out(text, gap, words):
    assert read_shared(text + gap + words) == read_shared(text)


@pytest.mark.parametrize("rest", ["vhAAg", "bhC8DeC8Je", "bhC8De!8JeAgH", "vhBAgH is"])
def test_a_broken_line_is_not_taken_for_words(rest):
    with pytest.raises(FormatError, match=r"cut off|altered|damaged"):
        read_shared(f"v115@vhAAgH\n{rest}")


def test_a_whole_code_is_preferred_to_a_shortened_one():
    code = CLEAN["code"]
    assert read_shared(f"{code[:30]}... <https://example.org/#{code}>") == read_shared(code)


def test_a_link_is_the_base_and_a_fragment_or_the_bare_code():
    assert link("RPL1G", "https://example.org/a/#old") == "https://example.org/a/#RPL1G"
    assert link("RPL1G") == "RPL1G"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("https://example.org/#", "address holds no replay"),
        ("https://example.org/?mode=sprint&seed=5", "open it in a browser"),
        ("https://jstris.jezevec10.com/replay/123", "Jstris and TETR.IO do not open"),
        ("https://tetr.io/#R:abc123", "Jstris and TETR.IO do not open"),
        ("tom123@example.com", "no replay"),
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
