"""A recorded match, and its code. docs/versus.md describes the bytes."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from tetris.engine import Handling, Input, Rules, RulesError
from tetris.engine.limits import check_range
from tetris.engine.match import PLAYERS, Match
from tetris.formats.codec import check_inputs, check_size, pack_game, with_inputs
from tetris.formats.envelope import Section, malformed, seal
from tetris.formats.errors import FormatError
from tetris.formats.header import json_object, read_header, refuse_unknown, write_header
from tetris.formats.replay import Replay

MATCH_KIND = "M"
MODE = "versus"
PERSON = 0
"""The level of a player who is no bot."""
MAX_LEVEL = 99
MAX_ROUNDS = 100
_HEADERS = 3
_ROUND_SECTIONS = 4


class RoundReplay(NamedTuple):
    inputs: tuple[tuple[Input, ...], tuple[Input, ...]]
    """Each player's, in order, on whole milliseconds of the round's own clock."""
    end_us: int


@dataclass(frozen=True)
class MatchReplay:
    """All that is needed to play a match again, and no result. A bot's buttons are in it too."""

    rules: Rules
    seed: int
    handlings: tuple[Handling, Handling]
    first_to: int
    levels: tuple[int, int]
    """Labels, which decide nothing."""
    rounds: tuple[RoundReplay, ...]

    def new_match(self) -> Match:
        return Match(self.rules, self.seed, self.handlings, self.first_to)


def player_names(levels: tuple[int, int]) -> tuple[str, str]:
    first, second = (
        f"Level {level}" if level else "Player" if any(levels) else f"Player {player + 1}"
        for player, level in enumerate(levels)
    )
    return first, second


def encode_match(match: MatchReplay) -> str:
    blanks = [Replay(MODE, match.rules, match.seed, (), 0, each) for each in match.handlings]
    terms = json.dumps({"first_to": match.first_to, "levels": match.levels}, separators=(",", ":"))
    sections = [Section(data).packed() for data in (terms.encode(), *map(write_header, blanks))]
    for played in match.rounds:
        for blank, inputs in zip(blanks, played.inputs, strict=True):
            sections += pack_game(replace(blank, inputs=inputs, end_us=played.end_us))[1:]
    return seal(MATCH_KIND, sections)


def unpack_match(sections: list[bytes]) -> MatchReplay:
    """Raises FormatError. The limits of one game hold for all the rounds together."""
    count, spare = divmod(len(sections) - _HEADERS, _ROUND_SECTIONS)
    if count < 1 or spare:
        raise malformed(f"a match cannot have {len(sections)} sections")
    if count > MAX_ROUNDS:
        raise FormatError(f"This replay is too large: over {MAX_ROUNDS} rounds.")
    first_to, levels = _read_terms(sections[0])
    first, second = map(read_header, sections[1:_HEADERS])
    if first != replace(second, handling=first.handling):
        raise malformed("its players differ in rules or seed")
    if first != Replay(MODE, first.rules, first.seed, (), 0, first.handling):
        raise malformed(f"a match's mode is {MODE}, and its wells start empty")
    # Each round's first player, then its second. All is checked before any input is built.
    buttons, waits = sections[_HEADERS::2], sections[_HEADERS + 1 :: 2]
    lengths_ms = list(map(sum, waits))
    check_size(sum(lengths_ms[::2]), b"".join(buttons))
    for side in zip(buttons, waits, strict=True):
        check_inputs(*side)
    if lengths_ms[::2] != lengths_ms[1::2]:
        raise malformed("a round ends at two different times")
    sides = [with_inputs(first, *side) for side in zip(buttons, waits, strict=True)]
    rounds = [
        RoundReplay((left.inputs, right.inputs), left.end_us)
        for left, right in zip(sides[::2], sides[1::2], strict=True)
    ]
    handlings = first.handling, second.handling
    return MatchReplay(first.rules, first.seed, handlings, first_to, levels, tuple(rounds))


def _read_terms(data: bytes) -> tuple[int, tuple[int, int]]:
    terms = json_object(data)
    refuse_unknown(terms, {"first_to": None, "levels": None})
    levels = terms.get("levels")
    if not isinstance(levels, list) or len(levels) != len(PLAYERS):
        raise malformed("it must give a level for each of two players")
    try:
        check_range("first_to", terms.get("first_to", "nothing"), 1, MAX_ROUNDS)
        for level in levels:
            check_range("a level", level, PERSON, MAX_LEVEL)
    except RulesError as error:
        raise FormatError(f"This replay's rules are out of bounds: {error}.") from None
    return terms["first_to"], (levels[0], levels[1])
