"""Playing a replay: step by step within the limits, or with seeking."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from tetris.engine import Event, Game, Locked, Spawned
from tetris.formats.meter import Meter
from tetris.formats.replay import Replay, round_up_to_ms
from tetris.formats.snapshots import Moment, Snapshots

STEPS_A_SLICE = 25


def steps(replay: Replay, game: Game) -> Iterator[tuple[int, list[Event]]]:
    """Drives a fresh game to the replay's end, one input or due moment at a time.

    Yields the count of inputs applied, and what has just happened. Raises FormatError for a replay
    that asks for more work than any played game does.
    """
    inputs, applied, meter = replay.inputs, 0, Meter()
    yield 0, game.advance(game.now_us)
    while game.outcome is None:
        next_us = inputs[applied].at_us if applied < len(inputs) else replay.end_us
        due_us = game.next_due_us
        if due_us is not None and due_us <= next_us:
            next_us = due_us
        elif applied < len(inputs):
            game.apply(inputs[applied])
            applied += 1
        else:
            yield applied, game.advance(next_us)
            return
        yield applied, game.advance(game.now_us if game.outcome else next_us)
        meter.step(applied, game.totals.pieces)


def play_out(replay: Replay) -> Game:
    """As `Replay.play`, but within the limits: for a replay that came from outside."""
    game = replay.new_game()
    for _ in steps(replay, game):
        pass
    return game


class Playable(Protocol):
    """What a viewer's controls need of a game or a match."""

    is_indexed: bool
    end: Moment

    @property
    def now(self) -> Moment: ...
    @property
    def at_end(self) -> bool: ...
    def index(self) -> Iterator[float]: ...
    def seek(self, to_us: int) -> None: ...
    def step(self, pieces: int) -> None: ...


class Playback:
    """A game that can be moved to any moment of its replay, once `index` has run to its end."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.game = replay.new_game()
        self.final = self.game.copy()
        self.start = self.end = Moment(self.game.now_us, 0)
        self.spawns: list[Moment] = []
        """When each piece came into play, not counting those that a hold brought."""
        self.locks: list[Locked] = []
        self.is_indexed = False
        self._applied = 0
        self._snapshots: Snapshots[Game] = Snapshots()

    def index(self) -> Iterator[float]:
        """Plays the whole replay once, in short slices, yielding the share that is done."""
        game, awaited = self.final, True
        length_us = max(1, self.replay.end_us - self.start.at_us)
        applied = 0
        for count, (applied, events) in enumerate(steps(self.replay, game)):
            for event in events:
                if type(event) is Locked:
                    awaited = True
                    self.locks.append(event)
                elif awaited and type(event) is Spawned:
                    awaited = False
                    self.spawns.append(Moment(event.at_us, applied))
            if self._snapshots.is_due(count):
                self._snapshots.add(Moment(game.now_us, applied), game.copy())
            if count % STEPS_A_SLICE == 0:
                yield (game.now_us - self.start.at_us) / length_us
        self.end, self.is_indexed = Moment(game.now_us, applied), True

    @classmethod
    def indexed(cls, replay: Replay) -> "Playback":
        playback = cls(replay)
        for _ in playback.index():
            pass
        return playback

    @property
    def now(self) -> Moment:
        return Moment(self.game.now_us, self._applied)

    @property
    def at_end(self) -> bool:
        return self.now >= self.end

    def advance(self, to_us: int) -> list[Event]:
        """Plays on, and returns what happened on the way. It needs no index."""
        return self._run_to(self._moment_at(max(self.game.now_us, min(to_us, self.replay.end_us))))

    def seek(self, to_us: int) -> None:
        self.go_to(min(self.end, self._moment_at(max(self.start.at_us, to_us))))

    def go_to(self, moment: Moment) -> None:
        """Puts another object in `game`, unless the moment lies just ahead."""
        taken, snapshot = self._snapshots.latest_by(moment)
        if not taken <= self.now <= moment:
            self.game, self._applied = snapshot.copy(), taken.inputs
        self._run_to(moment)

    def step(self, pieces: int) -> None:
        """Goes to the start of a later or an earlier piece, or to the end after the last."""
        if pieces > 0:
            index = bisect_right(self.spawns, self.now) + pieces - 1
        else:
            index = max(0, bisect_left(self.spawns, self.now) + pieces)
        target = self.spawns[index] if index < len(self.spawns) else self.end
        self.go_to(target if pieces > 0 else min(target, self.now))

    def so_far(self) -> Replay:
        """The replay cut off at this moment."""
        end_us = round_up_to_ms(self.game.now_us)
        return replace(self.replay, inputs=self.replay.inputs[: self._applied], end_us=end_us)

    def _moment_at(self, at_us: int) -> Moment:
        return Moment(at_us, bisect_right(self.replay.inputs, at_us, key=lambda i: i.at_us))

    def _run_to(self, moment: Moment) -> list[Event]:
        for change in self.replay.inputs[self._applied : moment.inputs]:
            self.game.apply(change)
        self._applied = moment.inputs
        return self.game.advance(moment.at_us)
