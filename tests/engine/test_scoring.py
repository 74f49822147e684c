import pytest

from tests.engine.table import MS, Table, picture
from tetris.engine import Outcome, Spin

DOUBLE_SLOT = "...#...... ###...#### ####.#####"
SPIN_IN = "cw down cw drop"
I_IN_THE_WELL = "cw right right right right drop"


def outcome(lock):
    return len(lock.rows), lock.spin, lock.back_to_back, lock.points, lock.attack


@pytest.mark.parametrize(
    ("lines", "points", "attack"), [(1, 100, 0), (2, 300, 1), (3, 500, 2), (4, 800, 4)]
)
def test_plain_clears(lines, points, attack):
    table = Table("#......... " + "#########. " * lines, "I", start_level=3).tap(I_IN_THE_WELL)
    assert outcome(table.locks[0]) == (lines, Spin.NONE, False, 3 * points, attack)
    assert table.game.totals.score == 3 * points + 2 * 17


def test_t_spin_double():
    table = Table(DOUBLE_SLOT, "T").tap(SPIN_IN)
    assert (outcome(table.locks[0]), table.rows) == (
        (2, Spin.FULL, False, 1200, 4),
        picture("...#......"),
    )


def test_a_gap_below_does_not_make_a_full_spin_a_mini():
    table = Table("...#...... ###...#### ####.####. ####.#####", "T").tap(SPIN_IN)
    assert outcome(table.locks[0]) == (1, Spin.FULL, False, 800, 2)


def test_mini_against_the_wall():
    table = Table(".#########", "T").tap("left left left down cw drop")
    assert outcome(table.locks[0]) == (1, Spin.MINI, False, 200, 0)


def test_t_spin_triple_by_the_last_kick():
    board = "##........ #......... #.######## #..####### #.########"
    table = Table(board, "T").tap("down left left cw drop")
    assert outcome(table.locks[0]) == (3, Spin.FULL, False, 1600, 6)


def test_a_fall_after_the_turn_cancels_the_spin():
    table = Table(".#########", "T").tap("cw left left left left drop")
    assert outcome(table.locks[0]) == (1, Spin.NONE, False, 100, 0)


def test_a_spin_does_not_carry_over_and_a_plain_triple_ends_back_to_back():
    table = Table(DOUBLE_SLOT + " #########." * 3, "TI").tap(f"{SPIN_IN} {I_IN_THE_WELL}")
    assert outcome(table.locks[1]) == (3, Spin.NONE, False, 500 + 50, 2)
    assert table.game.totals.difficult_run == 0


def test_back_to_back_survives_a_piece_that_clears_nothing():
    table = Table("#########. " * 8, "IOI").tap(f"{I_IN_THE_WELL} drop {I_IN_THE_WELL}")
    assert outcome(table.locks[2]) == (4, Spin.NONE, True, 1200, 5)


def test_combo():
    table = Table("#......... " + "####..#### " * 8, "OOOOO").tap("drop " * 5)
    assert [(lock.combo, lock.points, lock.attack) for lock in table.locks] == [
        (0, 300, 1),
        (1, 350, 1),
        (2, 400, 2),
        (3, 450, 2),
        (-1, 0, 0),
    ]


def test_perfect_clears():
    assert outcome(Table("###....###", "I").tap("drop").locks[0])[3:] == (900, 10)
    table = Table("#########. " * 8, "II").tap(f"{I_IN_THE_WELL} {I_IN_THE_WELL}")
    assert outcome(table.locks[1])[3:] == (1200 + 50 + 3200, 10)
    assert Table("###....###", "I", perfect_clear_points=3000).tap("drop").locks[0].points == 3100


def test_a_clear_scores_at_the_level_before_it():
    table = Table("#......... " + "####..#### " * 2, "O", lines_per_level=2).tap("drop")
    assert (table.locks[0].points, table.game.totals.level) == (300, 2)


def test_garbage_waits_then_rises_on_a_lock_without_a_clear():
    table = Table(queue="OOO")
    table.game.receive_garbage(10, 0)
    assert table.wait(499 * MS).tap("drop").game.garbage_rows == 0
    game = table.wait(MS).tap("drop").game
    assert (game.garbage_rows, game.waiting_garbage) == (8, 2)
    assert len(set(table.rows[4:])) == 1


def test_attack_cancels_waiting_garbage_first():
    table = Table(DOUBLE_SLOT, "T")
    table.game.receive_garbage(3, 0)
    assert (table.tap(SPIN_IN).locks[0].sent, table.game.waiting_garbage) == (1, 0)


def test_garbage_past_the_buffer_ends_the_game():
    table = Table("#......... " * 39, "O")
    table.game.receive_garbage(2, 0)
    assert table.wait(500 * MS).tap("drop").game.outcome is Outcome.PUSHED_OUT


def test_the_last_reset_and_a_hard_drop_in_one_tick_lock_each_piece_once():
    table = Table(queue="OO").tap("down")
    table.game.receive_garbage(2, 0)
    table.wait(400 * MS).tap("left").wait(400 * MS).tap("right left " * 7 + "drop")
    assert (len(table.locks), table.game.board.bits.bit_count()) == (2, 8 + 18)
