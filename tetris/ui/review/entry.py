"""How the rest of the game reaches the review. The coach loads only when it is asked for."""

from typing import TYPE_CHECKING

from tetris.engine import Handling, Input, Rules
from tetris.formats import FormatError, Replay

if TYPE_CHECKING:
    from collections.abc import Callable

    from tetris.coach.review.analysis import Review
    from tetris.ui.app import App


def can_review(rules: Rules) -> bool:
    from tetris.coach import review

    return review.can_review(rules)


def open_review(app: "App", replay: Replay, *, own: bool, at_piece: int = 0) -> None:
    """Opens on `at_piece`, counted from 1, or with 0 on the first mistake.

    The mistakes of somebody else's game are not kept for the drill.
    """
    from tetris.coach.review.analysis import Review

    _open(app, lambda: Review.of_replay(replay), own=own, at_piece=at_piece)


def open_round_review(
    app: "App",
    rules: Rules,
    seed: int,
    handlings: tuple[Handling, Handling],
    inputs: tuple[tuple[Input, ...], tuple[Input, ...]],
    player: int,
    *,
    own: bool,
    end_us: int,
    at_piece: int,
) -> None:
    """One player's side of a round of Versus, from its arguments and both sets of buttons."""
    from tetris.coach.review.analysis import Review
    from tetris.engine.match import Round
    from tetris.formats.match import RoundReplay

    contest, played = Round(rules, seed, handlings), RoundReplay(inputs, end_us)
    _open(app, lambda: Review.of_round(contest, played, player), own=own, at_piece=at_piece)


def _open(app: "App", review: "Callable[[], Review]", *, own: bool, at_piece: int) -> None:
    from tetris.ui.review.scene import ReviewScene

    try:
        app.push(ReviewScene(app, review(), own=own, at_piece=at_piece))
    except FormatError as error:
        app.toast(str(error))
