"""Copies of a game or a round along its replay, so that a seek never plays far."""

from bisect import bisect_right
from typing import Generic, NamedTuple, TypeVar

State = TypeVar("State")

STEPS_A_SNAPSHOT = 200
MOST_SNAPSHOTS = 1000


class Moment(NamedTuple):
    """A place in a replay. The time alone is not enough, as inputs can share a millisecond."""

    at_us: int
    inputs: int
    """How many inputs have been applied."""


class Snapshots(Generic[State]):
    """When there are too many, every other one goes and they come half as often."""

    def __init__(self) -> None:
        self._taken: list[tuple[Moment, State]] = []
        self._steps_apart = STEPS_A_SNAPSHOT

    def is_due(self, step: int) -> bool:
        return step % self._steps_apart == 0

    def add(self, moment: Moment, state: State) -> None:
        self._taken.append((moment, state))
        if len(self._taken) > MOST_SNAPSHOTS:
            self._taken, self._steps_apart = self._taken[::2], self._steps_apart * 2

    def latest_by(self, moment: Moment) -> tuple[Moment, State]:
        return self._taken[bisect_right(self._taken, moment, key=lambda pair: pair[0]) - 1]
