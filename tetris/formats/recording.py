"""A game that is written down as it is played."""

from dataclasses import replace
from typing import Self

from tetris.engine import Button, Event, Game, Input
from tetris.formats.codec import GAME_KIND, GamePacker
from tetris.formats.envelope import seal
from tetris.formats.limits import MAX_DURATION_MS, MAX_INPUTS
from tetris.formats.replay import Replay, round_up_to_ms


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
    def resume(cls, replay: Replay, played: Game | None = None) -> Self:
        """Goes on from a replay's end, with every button let go.

        `played` saves the time of playing it again: it is taken over as `replay.play()`.
        """
        recording = cls(replay.mode, played or replay.play())
        recording._inputs = list(replay.inputs)
        for button in sorted(recording.game.buttons_down):
            recording.release(button, replay.end_us)
        recording.code()  # packs the past now, rather than in a frame of play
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
        self._packer = self._packer or GamePacker(self._blank)
        self._packer.extend(self._inputs[self._packed_inputs :])
        self._packed_inputs = len(self._inputs)
        return seal(GAME_KIND, self._packer.sections(self._now_us))

    @property
    def is_nearly_full(self) -> bool:
        """Whether an endless game should go on in a new recording, before it passes the limits."""
        return len(self._inputs) > MAX_INPUTS // 2 or self._now_us // 1000 > MAX_DURATION_MS // 2

    @property
    def _now_us(self) -> int:
        return round_up_to_ms(self.game.now_us)

    def _stamp(self, at_us: int) -> int:
        return max(at_us // 1000 * 1000, self._now_us)
