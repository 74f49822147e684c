"""How the rest of the game reaches the review. The coach loads only when it is opened."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tetris.coach.review import MISTAKES_FOLDER, NOT_REVIEWABLE
from tetris.coach.review import can_review as can_review
from tetris.engine import Handling, Input, Rules
from tetris.formats import Replay

if TYPE_CHECKING:
    from tetris.ui.app import App


def open_review(app: "App", replay: Replay, *, own: bool, at_piece: int = 0) -> None:
    """Opens on `at_piece`, counted from 1, or with 0 on the first mistake.

    The mistakes of somebody else's game are not kept for the drill.
    """
    from tetris.coach.review.analysis import Review
    from tetris.ui.review.scene import ReviewScene

    if can_review(replay.rules):
        app.push(ReviewScene(app, Review.of_replay(replay), own=own, at_piece=at_piece))
    else:
        app.toast(NOT_REVIEWABLE)


def open_round_review(
    app: "App",
    rules: Rules,
    seed: int,
    handlings: tuple[Handling, Handling],
    inputs: Sequence[Sequence[Input]],
    player: int = 0,
    *,
    own: bool,
    end_us: int = 0,
    at_piece: int = 0,
) -> None:
    """One player's side of a round of Versus, from its arguments and both sets of buttons."""
    from tetris.coach.review.analysis import Review
    from tetris.engine.match import Round
    from tetris.ui.review.scene import ReviewScene

    if can_review(rules):
        review = Review.of_round(Round(rules, seed, handlings), inputs, player, end_us)
        app.push(ReviewScene(app, review, own=own, at_piece=at_piece))
    else:
        app.toast(NOT_REVIEWABLE)


def open_mistakes(app: "App") -> None:
    from tetris.ui.review.mistakes_menu import MistakesMenu

    app.push(MistakesMenu(app))


def mistake_count(app: "App") -> str:
    """For the value of a menu's row: empty if there is none."""
    return str(len(app.profile.vault.keys(MISTAKES_FOLDER)) or "")
