"""A game that is written down as it is played."""

from collections.abc import Generator
from dataclasses import replace
from typing import Self

from tetris.engine import Button, Event, Game, Input
from tetris.formats.codec import GAME_KIND, GamePacker
from tetris.formats.envelope import seal
from tetris.formats.limits import is_near_limits
from tetris.formats.replay import Replay, round_up_to_ms

INPUTS_A_SLICE = 100


class Recording:
    """Wraps a fresh game, which from then on must be driven through this object alone.

    Times are rounded down to whole milliseconds, and one that lies in the past counts as now.
    """

    def __init__(self, mode: str, game: Game) -> None:
        self.mode = mode
        self.game = game
        self._blank = Replay(mode, game.rules, game.seed, (), 0, game.handling, game.start)
        self._inputs: list[Input] = []
        self._packer: GamePacker | None = None
        self._packed_inputs = 0

    @classmethod
    def resume(cls, replay: Replay, played: Game | None = None, *, pack: bool = True) -> Self:
        """Goes on from a replay's end, with every button let go.

        `played` saves the time of playing it again: it is taken over as `replay.play()`.
        The past is packed now, rather than in a frame of play, unless that is left to `pack`.
        """
        recording = cls(replay.mode, played or replay.play())
        recording._inputs = list(replay.inputs)
        for button in sorted(recording.game.buttons_down):
            recording.release(button, replay.end_us)
        if pack:
            recording.code()
        return recording

    def press(self, button: Button, at_us: int) -> None:
        at_us, keys = self._stamp(at_us), self.game.totals.keys
        self.game.press(button, at_us)
        if self.game.totals.keys != keys:
            self._inputs.append(Input(at_us, button, True))

    def release(self, button: Button, at_us: int) -> None:
        at_us, was_down = self._stamp(at_us), button in self.game.buttons_down
        self.game.release(button, at_us)
        if was_down and button not in self.game.buttons_down:
            self._inputs.append(Input(at_us, button, False))

    def advance(self, to_us: int) -> list[Event]:
        return self.game.advance(self._stamp(to_us))

    def replay(self) -> Replay:
        """The game so far."""
        return replace(self._blank, inputs=tuple(self._inputs), end_us=self._now_us)

    def code(self) -> str:
        """The code of `replay()`. Only the inputs since the last call are packed afresh."""
        return seal(GAME_KIND, self._packed_to(len(self._inputs)).sections(self._now_us))

    def pack(self) -> Generator[None, None, None]:
        """Does the work of the next `code` in short slices."""
        while self._packed_inputs < len(self._inputs):
            self._packed_to(min(len(self._inputs), self._packed_inputs + INPUTS_A_SLICE))
            yield

    def _packed_to(self, count: int) -> GamePacker:
        self._packer = self._packer or GamePacker(self._blank)
        self._packer.extend(self._inputs[self._packed_inputs : count])
        self._packed_inputs = count
        return self._packer

    @property
    def is_nearly_full(self) -> bool:
        """Whether an endless game should go on in a new recording, before it passes the limits."""
        return is_near_limits(len(self._inputs), self._now_us)

    @property
    def _now_us(self) -> int:
        return round_up_to_ms(self.game.now_us)

    def _stamp(self, at_us: int) -> int:
        return max(at_us // 1000 * 1000, self._now_us)
