import pytest

from tests.engine.table import MS, Table, picture
from tetris.engine import Game, Outcome, Piece, Shifted, Spawned
from tetris.modes import MODES

SIMPLE, RETRO, WIDE = (MODES[name].rules() for name in ("simple", "retro", "wide"))


def top_rows(table):
    """The piece in play, drawn from the top of the well."""
    rules, cells = table.game.rules, table.game.active.cells
    rows = range(rules.height - 1, min(y for _, y in cells) - 1, -1)
    return " ".join("".join(".#"[(x, y) in cells] for x in range(rules.width)) for y in rows)


@pytest.mark.parametrize(
    ("rules", "piece", "drawn"),
    [
        (SIMPLE, "I", "....#..... ....#..... ....#..... ....#....."),
        (SIMPLE, "J", ".....#.... .....#.... ....##...."),
        (SIMPLE, "L", ".....#.... .....#.... .....##..."),
        (SIMPLE, "O", "....##.... ....##...."),
        (SIMPLE, "T", ".....#.... ....###..."),
        (RETRO, "Z", "......#... .....##... .....#...."),
        (RETRO, "T", ".....###.. ......#..."),
        (RETRO, "L", ".....##... ......#... ......#..."),
        (RETRO, "O", "......##.. ......##.."),
        (WIDE, "Z", "............... .....##........ ......##......."),
        (WIDE, "T", "......#........ .....###......."),
    ],
)
def test_spawns(rules, piece, drawn):
    assert top_rows(Table(queue=piece, rules=rules)) == drawn


def test_wide_steps_through_its_states():
    table, seen = Table(queue="J", rules=WIDE), []
    for _ in range(5):
        cells = sorted((18 - y) * 4 + x - 5 for x, y in table.game.active.cells)
        seen.append("".join(f"{cell:x}" for cell in cells))
        table.tap("ccw")
    assert seen == ["1259", "0456", "1589", "456a", "1259"]


def test_the_ceiling_blocks_a_turn_and_retro_turns_about_its_pivot():
    table = Table(queue="T", rules=RETRO).tap("ccw")
    assert table.game.active.state == 0
    assert top_rows(table.tap("down ccw")) == "......#... ......##.. ......#..."


@pytest.mark.parametrize("rules", [SIMPLE, RETRO, WIDE])
def test_o_does_not_turn_walls_do_not_kick_and_there_is_no_hold(rules):
    table = Table(queue="O", rules=rules)
    before = table.game.active
    assert table.tap("cw ccw 180 hold").game.active == before
    table = Table(queue="I", rules=rules).tap("down down down" + " left" * 9)
    assert table.tap("cw").game.active.state == 0


@pytest.mark.parametrize(
    ("rules", "fall_us"), [(SIMPLE, 700_000), (RETRO, 300_000), (WIDE, 488_888)]
)
def test_a_piece_locks_when_gravity_cannot_move_it(rules, fall_us):
    table = Table(queue="O", rules=rules).wait(fall_us * rules.height)
    assert table.locks[0].at_us == fall_us * (rules.height - 1)


def test_wide_speeds_up_to_a_row_a_frame():
    frames = [round(WIDE.row_time_us(level) * 45 / 1e6) for level in range(1, 40)]
    assert frames == [max(1, 45 // (2 * level)) for level in range(1, 40)]
    assert WIDE.lines_per_level == 10


def test_a_blocked_down_locks_in_retro_and_wide_but_not_in_simple():
    locks = [len(Table(queue="O", rules=r).tap("down " * 21).locks) for r in (SIMPLE, RETRO, WIDE)]
    assert locks == [0, 1, 1]


def test_wide_soft_drops_a_row_a_frame_and_does_not_repeat_sideways():
    table = Table(queue="O", rules=WIDE).press("left").press("down").wait(10 * 22_222)
    assert (table.y, table.times_of(Shifted)) == (6, [0])


def test_simple_has_no_hard_drop_and_ends_on_a_cell_in_the_top_row():
    table = Table("....#..... " * 18, "O", rules=SIMPLE).tap("drop")
    assert (table.game.outcome, table.wait(700 * MS).game.outcome) == (None, Outcome.LOCK_OUT)


def test_simple_looks_at_the_top_row_after_clearing():
    table = Table("####..#### " + "....#..... " * 18, "OO", rules=SIMPLE).wait(700 * MS)
    assert (table.game.totals.lines, table.game.board.stack_height) == (1, 19)
    assert table.game.outcome is None


def test_simple_always_ends_with_a_cell_in_the_top_row():
    games = [Game(SIMPLE, seed) for seed in range(20)]
    for game in games:
        game.advance(10**9)
    assert {(bool(game.outcome), game.board.stack_height) for game in games} == {(True, 20)}


def test_retro_scores_lines_and_waits_one_fall_after_a_clear():
    table = Table("######..##", "OO", rules=RETRO).tap("drop").wait(400 * MS)
    assert (table.game.totals.score, table.times_of(Spawned)) == (1, [0, 300 * MS])
    assert table.rows == picture("......OO..")


def test_wide_gives_each_piece_one_of_four_tiles_and_the_preview_shows_it():
    game = Game(WIDE, 3)
    assert {game.tile(Piece.T, ahead) for ahead in range(40)} == set("1234")
    table = Table(rules=WIDE)
    promised = table.game.tile(table.game.previews[0], 1)
    assert table.tap("drop").game.tile(table.game.active.piece) == promised
