"""A review in sentences, for the screen, the terminal and the drill alike."""

from tetris.bot.paths import presses
from tetris.bot.search import Plan
from tetris.coach.finesse import Verdict
from tetris.coach.review.grading import Grade
from tetris.coach.review.reasons import Reason, move_name
from tetris.engine import Piece, Placement

FOLLOW_UP_PIECES = 4
"""How much of a plan is shown. Its last pieces are chosen with little in sight."""
_PLURALS = {Grade.INACCURACY: "inaccuracies", Grade.MISTAKE: "mistakes", Grade.BLUNDER: "blunders"}


def grade_name(grade: Grade, count: int = 1) -> str:
    return grade.value if count == 1 else _PLURALS.get(grade, grade.value)


def fault_text(piece: Piece, reason: Reason) -> str:
    return f"This {piece} {reason.phrase}."


def columns_text(placement: Placement) -> str:
    first, last = placement.x + 1, placement.x + placement.shape.width
    return f"column {first}" if first == last else f"columns {first}–{last}"


def advice_text(better: Plan, in_play: Piece, played: Piece) -> str:
    """Such as "Hold, and put the L in columns 1–3"."""
    move = better.moves[0]
    piece = move.placement.piece
    verb = "Hold, and put" if piece is not in_play else "Put"
    if piece is in_play and played is not in_play:
        verb = "Do not hold: put"
    clear = move_name(move)
    return f"{verb} the {piece} in {columns_text(move.placement)}{clear and f', for a {clear}'}."


def payoff_text(better: Plan) -> str:
    """The first notable clear of the follow-up, if it has one."""
    for number, move in enumerate(better.moves[1:FOLLOW_UP_PIECES], start=2):
        if (name := move_name(move)) not in ("", "single"):
            return f"Then piece {number} makes a {name}."
    return ""


def keys_text(finesse: Verdict) -> str:
    """For a piece with wasted keys."""
    shortest = finesse.shortest or ()
    used = f"{finesse.presses} key{'s' * (finesse.presses != 1)}"
    if not presses(shortest):
        return f"{used}, where a plain drop would do."
    return (
        f"{used}, where {presses(shortest)} would do: {', '.join(k.value for k in shortest[:-1])}."
    )
