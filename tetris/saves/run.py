"""A game of some mode, from its first piece to its place in the records."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tetris.engine import Event, Game, Locked
from tetris.formats.codec import decode
from tetris.formats.recording import Recording
from tetris.formats.replay import Replay
from tetris.modes import MODES, Choices, Mode
from tetris.modes.mode import Measure, result_of
from tetris.saves.records import Record
from tetris.saves.vault import KEY, new_id, typed

SPLIT_LINES = 10


def random_seed() -> int:
    return int.from_bytes(os.urandom(4))


class Carried(NamedTuple):
    """The totals of one sitting of Zen, or of all the earlier ones."""

    lines: int = 0
    score: int = 0
    pieces: int = 0


class Splits:
    """The time at every tenth line."""

    def __init__(self, locks: Iterable[Locked] = ()) -> None:
        self.times_ms: tuple[int, ...] = ()
        self._lines = 0
        for lock in locks:
            self.add(lock)

    def add(self, lock: Locked) -> None:
        self._lines += len(lock.rows)
        if self._lines // SPLIT_LINES > len(self.times_ms):
            self.times_ms += (lock.at_us // 1000,)


@dataclass
class Run:
    mode: Mode
    choices: Choices
    recording: Recording
    ranked: bool = True
    """Cleared by a chosen seed, a link, "play from here", a hint or an undo."""
    fixed_seed: bool = False
    """Whether a restart deals the same pieces."""
    day: int | None = None
    """The date of a daily game."""
    carried: Carried = field(default_factory=Carried)
    borrowed: bool = False
    """A game from a link or a replay, which must not displace the player's own in progress."""
    id: str = field(default_factory=new_id)
    played_s: int = field(default_factory=lambda: int(time.time()))
    lock_times_us: list[int] = field(default_factory=list)
    splits: Splits = field(default_factory=Splits)

    @classmethod
    def continuing(cls, replay: Replay, mode: Mode, choices: Choices, **details: Any) -> "Run":
        """A run that goes on from the end of a replay."""
        game = replay.new_game()
        for change in replay.inputs:
            game.apply(change)
        events = game.advance(replay.end_us)
        run = cls(mode, mode.choices(choices), Recording.resume(replay, game), **details)
        run.hear(events)
        return run

    @property
    def game(self) -> Game:
        return self.recording.game

    @property
    def measure(self) -> Measure:
        return self.mode.measure_under(self.game.rules)

    @property
    def board(self) -> str:
        return self.mode.board(self.choices)

    def hear(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Locked):
                self.lock_times_us.append(event.at_us)
                self.splits.add(event)

    def record(self) -> Record:
        game, totals = self.game, self.game.totals
        return Record(
            self.id,
            self.mode.name,
            self.board,
            self.mode.board_title(self.choices),
            self.measure,
            result_of(game, self.measure),
            self.ranked and totals.pieces > 0,
            self.played_s,
            max(0, game.now_us) // 1000,
            totals.pieces,
            totals.lines,
            totals.score,
            totals.keys,
            totals.attack,
        )

    def document(self) -> dict[str, object]:
        return {
            "code": self.recording.code(),
            "mode": self.mode.name,
            "choices": self.choices,
            "id": self.id,
            "ranked": self.ranked,
            "fixed_seed": self.fixed_seed,
            "day": self.day,
            "played_s": self.played_s,
        }


def parse_run(data: Any) -> Run:
    if not KEY.fullmatch(f"replays/{typed(data['id'], str)}") or len(data["id"]) > 40:
        raise ValueError("not the id of a game")
    return Run.continuing(
        decode(typed(data["code"], str)),
        MODES[data["mode"]],
        typed(data["choices"], dict),
        id=data["id"],
        ranked=typed(data["ranked"], bool),
        fixed_seed=typed(data["fixed_seed"], bool),
        day=None if data["day"] is None else typed(data["day"], int),
        played_s=typed(data["played_s"], int),
    )
