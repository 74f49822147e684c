import pytest

from tests.engine.table import MS, Table, picture
from tetris.engine import Button, Game, Handling, Outcome, Rules, RulesError, Shifted, Spawned
from tetris.engine.rules import GUIDELINE_GRAVITY_US


def test_the_gravity_table_follows_the_guideline_curve():
    for level, time_us in enumerate(GUIDELINE_GRAVITY_US, start=1):
        assert time_us == pytest.approx(1e6 * (0.8 - 0.007 * (level - 1)) ** (level - 1), abs=0.5)
    rules = Rules(gravity_us=GUIDELINE_GRAVITY_US)
    assert [rules.row_time_us(level) for level in (1, 10, 20, 99)] == [1_000_000, 64_152, 455, 455]


def test_a_piece_falls_a_row_a_second_and_locks_half_a_second_after_landing():
    table = Table(queue="T")
    assert (table.wait(999_999).y, table.wait(1).y) == (19, 18)
    assert table.wait(19_000 * MS).locks[0].at_us == 19_500 * MS


def test_soft_drop_starts_at_once_then_falls_sdf_times_faster_and_scores_a_point_a_row():
    table = Table(queue="T", handling=Handling(sdf=20)).press("down")
    assert (table.y, table.wait(5 * 16_666).y, table.game.totals.score) == (18, 13, 6)
    assert table.release("down").wait(999 * MS).y == 13


def test_infinite_soft_drop_does_not_lock():
    table = Table(queue="T").press("down").wait(499 * MS)
    assert (table.y, table.locks) == (0, [])


def test_the_fifteenth_move_on_the_floor_locks_at_once():
    table = Table(queue="T").tap("down")
    for move in range(15):
        assert not table.locks
        table.wait(100 * MS).tap("left" if move % 2 else "right")
    assert table.locks[0].at_us == 1500 * MS


def test_sliding_across_a_gap_cannot_put_off_locking():
    table = Table("....#.....", "O").tap("down")
    for move in range(16):
        table.wait(100 * MS).tap("left" if move % 2 else "right")
    assert [lock.at_us for lock in table.locks] == [1600 * MS]


def test_moves_before_landing_and_failed_moves_do_not_count():
    table = Table(queue="O").tap("left right " * 20 + "left " * 4 + "down").wait(400 * MS)
    assert table.tap("left " * 20).wait(100 * MS).locks[0].at_us == 500 * MS


def test_a_new_lowest_row_renews_the_resets():
    table = Table("...###....", "O").tap("down" + " left right" * 6 + " right right down")
    assert (table.y, table.tap("right left " * 7).locks) == (0, [])
    assert table.tap("right").locks


def test_das_then_arr():
    table = Table(queue="T").press("right").wait(1000 * MS)
    assert table.times_of(Shifted) == [0, 167 * MS, 200 * MS, 233 * MS]


def test_a_press_on_the_first_frame_is_not_a_full_charge():
    table = Table(queue="T", handling=Handling(das_ms=333, arr_ms=0)).press("left")
    assert (table.wait(332 * MS).x, table.wait(MS).x) == (2, 0)


def test_tapping_the_other_way_does_not_kill_a_held_das():
    table = Table(queue="T").press("right").wait(500 * MS).press("left").wait(50 * MS)
    assert (table.x, table.release("left").x) == (6, 7)


def test_cancelling_das_charges_afresh():
    table = Table(queue="T", handling=Handling(cancel_das=True)).press("right").wait(500 * MS)
    assert (table.tap("left").wait(166 * MS).x, table.wait(MS).x) == (6, 7)


def test_arr_0_shifts_again_whenever_there_is_room():
    table = Table("###....... ..........", "O", handling=Handling(arr_ms=0, sdf=0))
    assert table.tap("down").press("left").wait(167 * MS).x == 3
    table = Table("###....... .......... ..........", "O", handling=Handling(arr_ms=0, sdf=1))
    table.press("down").wait(5700 * MS).press("left").wait(200 * MS)
    assert (table.x, table.wait(500 * MS).x, table.y) == (3, 0, 0)


def test_charge_builds_in_the_countdown_and_survives_a_lock():
    table = Table(queue="TT", handling=Handling(arr_ms=0), countdown_us=1000 * MS).press("left")
    assert table.game.active is None
    assert (table.wait(1000 * MS).x, table.tap("drop").x) == (0, 0)


def test_dcd_holds_back_a_charged_shift_after_a_spawn():
    table = Table(queue="TT", handling=Handling(arr_ms=0, dcd_ms=50)).press("left").wait(300 * MS)
    assert (table.tap("drop").wait(49 * MS).x, table.wait(MS).x) == (3, 0)


def test_a_move_just_after_a_hard_drop_moves_the_next_piece():
    table = Table(queue="TT").tap("drop left")
    assert (table.rows, table.x) == (picture("....T..... ...TTT...."), 2)


@pytest.mark.parametrize(("buffering", "state", "held"), [("tap", 1, "T"), ("off", 0, None)])
def test_turns_and_holds_between_pieces_apply_at_spawn(buffering, state, held):
    handling = Handling(irs=buffering, ihs=buffering)
    table = Table("###....###", "ITJ", handling=handling, clear_delay_us=200 * MS)
    game = table.tap("drop cw hold").wait(200 * MS).game
    assert (table.times_of(Spawned)[-1], game.active.state, game.held_piece) == (
        200 * MS,
        state,
        held,
    )


def test_a_held_turn_applies_at_spawn_by_option():
    table = Table(queue="TJ", handling=Handling(irs="hold")).press("ccw").tap("drop")
    assert table.game.active.state == 3


@pytest.mark.parametrize(("guard_ms", "pieces"), [(0, 2), (117, 1)])
def test_the_guard_stops_a_drop_just_after_an_automatic_lock(guard_ms, pieces):
    table = Table(handling=Handling(sdf=0, drop_guard_ms=guard_ms)).tap("down").wait(600 * MS)
    assert table.tap("drop").game.totals.pieces == pieces
    assert table.wait(17 * MS).tap("drop").game.totals.pieces == pieces + 1


def test_hold_swaps_once_and_spares_the_next_piece():
    game = Table(queue="TS", hold="I").tap("left cw hold hold").game
    assert (game.active.piece, game.active.x, game.held_piece, game.previews[0]) == (
        "I",
        3,
        "T",
        "S",
    )


def test_block_out():
    assert Table("....#..... " * 21).game.outcome is Outcome.BLOCK_OUT


def test_lock_out_needs_the_whole_piece_above_the_well():
    assert Table("##........ " * 19, "O").tap("ccw left left left left drop").game.outcome is None
    table = Table("######.... " * 20, "OO").tap("left left left left drop")
    assert table.game.outcome is Outcome.LOCK_OUT


def test_time_cannot_run_back():
    game = Game()
    game.advance(10)
    with pytest.raises(ValueError, match="run back"):
        game.press(Button.LEFT, 9)


@pytest.mark.parametrize(
    "bad", [{"width": 3}, {"width": 10.0}, {"rotation": "x"}, {"hold": 1}, {"gravity_us": (-1,)}]
)
def test_rules_out_of_bounds_name_the_field(bad):
    with pytest.raises(RulesError, match=next(iter(bad))):
        Rules(**bad)
