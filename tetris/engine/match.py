"""Versus: two games on one clock that send each other garbage."""

from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from tetris.engine.buttons import DEFAULT_HANDLING, Handling, Input
from tetris.engine.events import Event, Locked
from tetris.engine.game import Game
from tetris.engine.limits import MAX_SEED, NEVER, SECOND_US, check_range
from tetris.engine.randomizer import Random
from tetris.engine.rules import GUIDELINE, Rules

PLAYERS = (0, 1)
# An attack arrives just after the instant that sent it. So it never matters whose button came
# first within an instant, and each player's buttons can be stored apart.
FLIGHT_US = 1
_ROUND_SEED_STREAM = 1 << 32


class Round:
    """Both players get the same pieces. The round ends at the instant when either game does.

    Like a game, it depends on nothing but its arguments and the timed buttons. Read `games`
    freely, but change them only through the round.
    """

    def __init__(
        self,
        rules: Rules = GUIDELINE,
        seed: int = 0,
        handlings: tuple[Handling, Handling] = (DEFAULT_HANDLING, DEFAULT_HANDLING),
    ) -> None:
        self.rules = rules
        self.seed = seed
        self.games = tuple(Game(rules, seed, handling=handling) for handling in handlings)
        self.now_us = self.games[0].now_us
        self._events: tuple[list[Event], list[Event]] = ([], [])
        self._in_flight: list[tuple[int, int]] = []  # the receiver and the lines

    def apply(self, player: int, change: Input) -> None:
        """A button of player 0 or 1. One that comes after the round's last instant does nothing."""
        self._run_to(change.at_us)
        if change.at_us == self.now_us:
            self.games[player].apply(change)
            self._collect(player)

    def advance(self, to_us: int) -> tuple[list[Event], list[Event]]:
        """Lets time pass, and returns what has happened to each player since the last call."""
        self._run_to(to_us)
        events, self._events = self._events, ([], [])
        return events

    def copy(self) -> Self:
        other = copy(self)
        other.games = tuple(game.copy() for game in self.games)
        other._events = (self._events[0].copy(), self._events[1].copy())
        other._in_flight = self._in_flight.copy()
        return other

    @property
    def over(self) -> bool:
        return self.games[0].outcome is not None or self.games[1].outcome is not None

    @property
    def winner(self) -> int | None:
        """The one player left standing; None while both play, and after a draw."""
        standing = [player for player in PLAYERS if self.games[player].outcome is None]
        return standing[0] if len(standing) == 1 else None

    def _run_to(self, to_us: int) -> None:
        if to_us < self.now_us:
            raise ValueError(f"time cannot run back from {self.now_us} to {to_us} µs")
        while self.now_us < to_us and not self.over:
            arriving, self._in_flight = self._in_flight, []
            if arriving:
                self.now_us += FLIGHT_US
            else:
                dues = (game.next_due_us for game in self.games)
                self.now_us = min(to_us, *(NEVER if due is None else due for due in dues))
            for player, lines in arriving:
                self.games[player].receive_garbage(lines, self.now_us)
            for player in PLAYERS:
                self._collect(player)

    def _collect(self, player: int) -> None:
        for event in self.games[player].advance(self.now_us):
            self._events[player].append(event)
            if type(event) is Locked and event.sent:
                self._in_flight.append((1 - player, event.sent))


class Figures(NamedTuple):
    """How fast and how hard one player played."""

    time_us: int = 0
    pieces: int = 0
    attack: int = 0
    garbage_cleared: int = 0

    @classmethod
    def of(cls, *games: Game) -> Self:
        return cls(
            sum(max(0, game.now_us) for game in games),
            sum(game.totals.pieces for game in games),
            sum(game.totals.attack for game in games),
            sum(game.totals.garbage_cleared for game in games),
        )

    @property
    def pps(self) -> float:
        """Pieces a second."""
        return self._a_second(self.pieces)

    @property
    def apm(self) -> float:
        """Attack a minute, counted before cancelling."""
        return 60 * self._a_second(self.attack)

    @property
    def vs(self) -> float:
        """Attack and garbage rows cleared in 100 seconds."""
        return 100 * self._a_second(self.attack + self.garbage_cleared)

    def _a_second(self, count: int) -> float:
        return count * SECOND_US / self.time_us if self.time_us else 0.0


@dataclass
class Match:
    """Rounds until one player has won `first_to` of them. A drawn round counts for nobody."""

    rules: Rules = GUIDELINE
    seed: int = 0
    handlings: tuple[Handling, Handling] = (DEFAULT_HANDLING, DEFAULT_HANDLING)
    first_to: int = 3
    rounds: list[Round] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_range("seed", self.seed, 0, MAX_SEED)
        check_range("first_to", self.first_to, 1, 100)

    def next_round(self) -> Round:
        """Starts a round, whose seed follows from the match's and from its number."""
        seed = Random(self.seed, _ROUND_SEED_STREAM + len(self.rounds)).below(MAX_SEED + 1)
        self.rounds.append(Round(self.rules, seed, self.handlings))
        return self.rounds[-1]

    @property
    def wins(self) -> tuple[int, int]:
        winners = [each.winner for each in self.rounds]
        return winners.count(0), winners.count(1)

    @property
    def winner(self) -> int | None:
        return next((player for player in PLAYERS if self.wins[player] >= self.first_to), None)

    def figures(self, player: int) -> Figures:
        """Over all rounds so far."""
        return Figures.of(*(each.games[player] for each in self.rounds))
