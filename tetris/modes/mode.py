"""What a mode is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tetris.engine import Game, Outcome, Rules

Value = int | str
Choices = Mapping[str, Value]
# `race` is the shortest time to the goal, and `endure` the longest before a top out.
Measure = Literal["score", "lines", "race", "endure"]


class Option(NamedTuple):
    """Something to choose before a game."""

    name: str
    label: str
    values: Mapping[Value, str]
    default: Value
    ranked: bool = True
    """Whether each value has a personal best of its own."""


def numbers(first: int, last: int) -> dict[Value, str]:
    return {number: str(number) for number in range(first, last + 1)}


@dataclass(frozen=True)
class Mode:
    name: str
    title: str
    description: str
    build: Callable[[Choices], Rules]
    measure: Measure = "score"
    options: tuple[Option, ...] = ()

    def choices(self, wanted: Mapping[str, object] | None = None) -> dict[str, Value]:
        """A value for every option: the wanted one where it is on offer, else the default."""
        wanted = wanted or {}
        return {
            option.name: next(
                (value for value in option.values if value == wanted.get(option.name)),
                option.default,
            )
            for option in self.options
        }

    def rules(self, wanted: Choices | None = None, *, srs_plus: bool = False) -> Rules:
        rules = self.build(self.choices(wanted))
        chosen_by_player = any(option.name == "rotation" for option in self.options)
        if srs_plus and rules.rotation == "srs" and not chosen_by_player:
            return replace(rules, rotation="srs+")
        return rules

    def board(self, wanted: Choices | None = None) -> str:
        """The name under which results are compared, such as `sprint-40`."""
        choices = self.choices(wanted)
        return "-".join([self.name, *(str(choices[o.name]) for o in self.options if o.ranked)])

    def board_title(self, wanted: Choices | None = None) -> str:
        choices = self.choices(wanted)
        ranked = [option for option in self.options if option.ranked]
        if len(ranked) == 1:
            return f"{self.title} · {ranked[0].values[choices[ranked[0].name]]}"
        changed = [option for option in ranked if choices[option.name] != option.default]
        return " · ".join(
            [self.title, *(f"{o.label} {o.values[choices[o.name]]}" for o in changed)]
        )

    def measure_under(self, rules: Rules) -> Measure:
        """A custom game is a race if it has lines to clear."""
        return "race" if self.name == "custom" and rules.goal_lines else self.measure


def result_of(game: Game, measure: Measure) -> int | None:
    """Points, lines or milliseconds; None for a race that was not finished."""
    if measure == "score":
        return game.totals.score
    if measure == "lines":
        return game.totals.lines
    if measure == "race" and game.outcome is not Outcome.GOAL:
        return None
    return max(0, game.now_us) // 1000


def beats(result: int, other: int, measure: Measure) -> bool:
    return result < other if measure == "race" else result > other
