"""The three-corner rule for T-spins."""

from tetris.engine.board import Board
from tetris.engine.events import Spin
from tetris.engine.pieces import Piece, Shape

LAST_KICK = 4
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def spin_of(board: Board, shape: Shape, x: int, y: int, *, by_last_kick: bool) -> Spin:
    """The spin of a piece whose last move was a turn. `by_last_kick` is for quarter turns only."""
    if shape.piece is not Piece.T:
        return Spin.NONE
    # The four cells add up to four times the centre, plus one step towards the nub.
    sum_x, sum_y = map(sum, zip(*shape.cells, strict=True))
    centre_x, centre_y = (sum_x + 1) // 4, (sum_y + 1) // 4
    nub_x, nub_y = sum_x - 4 * centre_x, sum_y - 4 * centre_y
    filled = [(dx, dy) for dx, dy in _CORNERS if board.solid(x + centre_x + dx, y + centre_y + dy)]
    if len(filled) < 3:
        return Spin.NONE
    beside_nub = sum(dx == nub_x or dy == nub_y for dx, dy in filled)
    return Spin.FULL if beside_nub == 2 or by_last_kick else Spin.MINI
