"""Playing a recorded match: to its end within the limits, or with seeking."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from heapq import merge

from tetris.engine import Event, Input, Locked
from tetris.engine.limits import NEVER
from tetris.engine.match import Match, Round
from tetris.formats.envelope import malformed
from tetris.formats.limits import MAX_INPUTS
from tetris.formats.match import MatchReplay, RoundReplay
from tetris.formats.meter import Meter
from tetris.formats.snapshots import Moment, Snapshots

Events = tuple[list[Event], list[Event]]

ROUND_END_US = 1_500_000
"""How long the end of a round stays on show before the next begins."""
STEPS_A_SLICE = 20


def in_order(played: RoundReplay) -> list[tuple[Input, int]]:
    """Both players' inputs, each with its player."""
    tagged = ([(change, player) for change in each] for player, each in enumerate(played.inputs))
    return list(merge(*tagged, key=lambda pair: pair[0].at_us))


def round_steps(played: RoundReplay, contest: Round) -> Iterator[tuple[int, Events]]:
    """Drives a fresh round to its end. Yields how many of `in_order` are applied, and the news."""
    inputs, applied = in_order(played), 0
    yield 0, contest.advance(contest.now_us)
    while True:
        has_input = applied < len(inputs)
        next_us = inputs[applied][0].at_us if has_input else played.end_us
        # The other player's buttons in the last instant still count: they can make it a draw.
        if contest.over and not (has_input and next_us == contest.now_us):
            return
        due_us = min(NEVER if g.next_due_us is None else g.next_due_us for g in contest.games)
        if due_us < next_us:
            next_us = due_us
        elif has_input:
            change, player = inputs[applied]
            contest.apply(player, change)
            applied += 1
        else:
            yield applied, contest.advance(next_us)
            return
        yield applied, contest.advance(next_us)


def steps(replay: MatchReplay, match: Match) -> Iterator[tuple[int, Events]]:
    """Drives a fresh match to the replay's end, metered as a single game is.

    Yields how many inputs of the newest round are applied, and what has just happened.
    """
    meter, locks, earlier_inputs = Meter(), 0, 0
    for played in replay.rounds:
        if match.winner is not None:
            raise malformed("a round follows the end of the match")
        if match.rounds and not match.rounds[-1].over:
            raise malformed("a round follows one that has no end")
        applied = 0
        for applied, events in round_steps(played, match.next_round()):
            yield applied, events
            locks += sum(type(event) is Locked for each in events for event in each)
            meter.step(earlier_inputs + applied, locks)
        earlier_inputs += applied


def play_out_match(replay: MatchReplay) -> Match:
    """The match as it stood when the recording stopped. Raises FormatError."""
    match = replay.new_match()
    for _ in steps(replay, match):
        pass
    return match


class MatchPlayback:
    """A match that can be moved to any moment, once `index` has run to its end.

    Its clock runs through all the rounds, from 0 at the start of the first countdown.
    """

    def __init__(self, replay: MatchReplay) -> None:
        self.replay = replay
        self.final = replay.new_match()
        self.round = replay.new_match().next_round()
        self.number = 0
        """Of the round on show, from 0."""
        self.is_indexed = False
        self.end = self.now = Moment(0, 0)
        self.round_starts_us: list[int] = []
        self.attacks: list[tuple[int, int, int]] = []
        """When, who, and how many lines got past the sender's own waiting garbage."""
        self._locks_us: list[int] = []
        self._inputs = [in_order(played) for played in replay.rounds]
        self._snapshots: Snapshots[tuple[int, Round]] = Snapshots()
        """Each round with its number."""

    def index(self) -> Iterator[float]:
        """Plays the whole match once, yielding the share that is done every millisecond or so."""
        rounds, starts = self.final.rounds, self.round_starts_us
        countdown_us, at_us = self.replay.rules.countdown_us, -ROUND_END_US
        length_us = sum(countdown_us + each.end_us + ROUND_END_US for each in self.replay.rounds)
        for count, (applied, events) in enumerate(steps(self.replay, self.final)):
            if len(starts) < len(rounds):
                starts.append(at_us + ROUND_END_US)
            at_us = starts[-1] + countdown_us + rounds[-1].now_us
            self.end = Moment(at_us, applied)
            self._note_locks(events, at_us)
            if self._snapshots.is_due(count):
                self._snapshots.add(self.end, (len(rounds) - 1, rounds[-1].copy()))
            if count % STEPS_A_SLICE == 0:
                yield at_us / length_us
        self.is_indexed = True

    def _note_locks(self, events: Events, at_us: int) -> None:
        for player, heard in enumerate(events):
            for lock in (event for event in heard if type(event) is Locked):
                if self._locks_us[-1:] != [at_us]:
                    self._locks_us.append(at_us)
                if lock.sent:
                    self.attacks.append((at_us, player, lock.sent))

    @property
    def at_end(self) -> bool:
        return self.now.at_us >= self.end.at_us

    @property
    def wins(self) -> tuple[int, int]:
        """The score at this moment."""
        winners = [each.winner for each in (*self.final.rounds[: self.number], self.round)]
        return winners.count(0), winners.count(1)

    def advance(self, to_us: int) -> Events:
        """Plays on, and returns what happened on the way in the round that it ends in."""
        return self._go_to(max(self.now.at_us, to_us))

    def seek(self, to_us: int) -> None:
        to_us = max(0, to_us)
        moment, (number, contest) = self._snapshots.latest_by(Moment(to_us, MAX_INPUTS))
        if not moment.at_us <= self.now.at_us <= to_us:
            self.now, self.number, self.round = moment, number, contest.copy()
        self._go_to(to_us)

    def step(self, pieces: int) -> None:
        """Goes to where either player has just placed a later or an earlier piece."""
        stops = [0, *self._locks_us, self.end.at_us]
        if pieces > 0:
            index = bisect_right(stops, self.now.at_us) + pieces - 1
        else:
            index = bisect_left(stops, self.now.at_us) + pieces
        self.seek(stops[max(0, min(index, len(stops) - 1))])

    def _go_to(self, to_us: int) -> Events:
        to_us, applied = min(to_us, self.end.at_us), self.now.inputs
        number = bisect_right(self.round_starts_us, to_us) - 1
        if number != self.number:
            seed = self.final.rounds[number].seed
            self.round = Round(self.replay.rules, seed, self.replay.handlings)
            self.number, applied = number, 0
        round_us = to_us - self.round_starts_us[number] - self.replay.rules.countdown_us
        round_us = min(round_us, self.final.rounds[number].now_us)
        inputs = self._inputs[number]
        wanted = bisect_right(inputs, round_us, key=lambda pair: pair[0].at_us)
        for change, player in inputs[applied:wanted]:
            self.round.apply(player, change)
        self.now = Moment(to_us, wanted)
        return self.round.advance(round_us)
