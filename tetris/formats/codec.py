"""A replay as a code, and back. docs/formats.md describes the bytes.

A game is three sections: header, buttons and waits. A match is built from the same parts.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tetris.engine import Button, Input, Rules
from tetris.formats.envelope import Section, malformed, newer, seal, unseal
from tetris.formats.errors import FormatError
from tetris.formats.header import read_header, write_header
from tetris.formats.limits import BURST_INPUTS, LEAST_BURST_MS, MAX_DURATION_MS, MAX_INPUTS
from tetris.formats.meter import check_planned_work
from tetris.formats.replay import Replay

GAME_KIND = "G"
GAME_SECTIONS = 3
_BUTTONS = tuple(Button)
_WAIT_GOES_ON = 255


def first_ms(rules: Rules) -> int:
    """The first whole millisecond on a game's clock."""
    return -(rules.countdown_us // 1000)


class GamePacker:
    """Packs a game whose inputs may still be coming."""

    def __init__(self, replay: Replay) -> None:
        self._header = Section(write_header(replay)).packed()
        self._buttons, self._waits = Section(), Section()
        self._down: set[Button] = set()
        self._last_ms = first_ms(replay.rules)
        self.extend(replay.inputs)

    def extend(self, inputs: Iterable[Input]) -> None:
        """Leaves out a press of a button that is down, or a release of one that is up."""
        buttons, waits = bytearray(), bytearray()
        for at_us, button, down in inputs:
            if down != (button in self._down):
                self._down ^= {button}
                buttons.append(button)
                waits += self._wait_until(at_us)
                self._last_ms = at_us // 1000
        self._buttons.write(buttons)
        self._waits.write(waits)

    def sections(self, end_us: int) -> list[bytes]:
        return [self._header, self._buttons.packed(), self._waits.packed(self._wait_until(end_us))]

    def _wait_until(self, at_us: int) -> bytes:
        if at_us % 1000 or at_us < self._last_ms * 1000:
            raise ValueError(f"a replay's times are whole milliseconds in order, unlike {at_us} µs")
        full, rest = divmod(at_us // 1000 - self._last_ms, _WAIT_GOES_ON)
        return bytes([_WAIT_GOES_ON] * full + [rest])


def pack_game(replay: Replay) -> list[bytes]:
    return GamePacker(replay).sections(replay.end_us)


def check_size(length_ms: int, buttons: bytes) -> None:
    if length_ms > MAX_DURATION_MS:
        raise FormatError(f"This replay is too long: over {MAX_DURATION_MS // 3_600_000} hours.")
    if len(buttons) > MAX_INPUTS:
        raise FormatError(f"This replay is too large: over {MAX_INPUTS:,} presses and releases.")
    check_planned_work(len(buttons), buttons.count(Button.HARD_DROP) // 2)


def check_inputs(buttons: bytes, waits: bytes) -> None:
    """Works on the bytes, so that a refusal builds no inputs."""
    if max(buttons, default=0) >= len(_BUTTONS):
        raise newer(f"it presses button {max(buttons)}")
    if len(waits) - waits.count(_WAIT_GOES_ON) != len(buttons) + 1 or waits[-1] == _WAIT_GOES_ON:
        raise malformed("its buttons and its times do not pair up")
    for end in range(BURST_INPUTS, len(waits), BURST_INPUTS):
        if sum(waits[end - BURST_INPUTS : end]) < LEAST_BURST_MS:
            rate = 1000 * BURST_INPUTS // LEAST_BURST_MS
            raise FormatError(
                f"This replay is too fast: over {rate} presses and releases a second."
            )


def unpack_game(sections: Sequence[bytes]) -> Replay:
    if len(sections) != GAME_SECTIONS:
        raise malformed(f"a game has {GAME_SECTIONS} sections, not {len(sections)}")
    header, buttons, waits = sections
    blank = read_header(header)
    check_size(first_ms(blank.rules) + sum(waits), buttons)
    check_inputs(buttons, waits)
    return with_inputs(blank, buttons, waits)


def with_inputs(replay: Replay, buttons: bytes, waits: bytes) -> Replay:
    """The sections must have passed `check_size` and `check_inputs`."""
    now_ms = first_ms(replay.rules)
    inputs: list[Input] = []
    down = [False] * len(_BUTTONS)
    for wait_ms in waits[:-1]:
        now_ms += wait_ms
        if wait_ms != _WAIT_GOES_ON:
            button = buttons[len(inputs)]
            down[button] = not down[button]
            inputs.append(Input(now_ms * 1000, _BUTTONS[button], down[button]))
    return replace(replay, inputs=tuple(inputs), end_us=(now_ms + waits[-1]) * 1000)


def encode(replay: Replay) -> str:
    """The bare code of a replay: letters and digits that hold all of it."""
    return seal(GAME_KIND, pack_game(replay))


def decode(code: str) -> Replay:
    """Reads a clean code. Raises FormatError, or NewerVersionError for a later release's."""
    kind, sections = unseal(code)
    if kind != GAME_KIND:
        raise newer(f"kind {kind}")
    return unpack_game(sections)
