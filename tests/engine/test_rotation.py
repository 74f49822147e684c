import json
from pathlib import Path

import pytest

from tests.engine.table import Table, picture
from tetris.engine import Board, Piece, Placement
from tetris.engine.rotation import shapes, turned

VECTORS = (Path(__file__).parents[1] / "data" / "srs.jsonl").read_text().splitlines()


def turn(system, rows, piece, state, corner, quarters):
    shape = shapes(system, 10)[Piece(piece)][state]
    result = turned(Board(10, 40, rows), shape, *corner, quarters)
    return result and (Placement(*result[:3]), result[3])


@pytest.mark.parametrize("line", [pytest.param(v, id=str(n)) for n, v in enumerate(VECTORS) if v])
def test_srs_vectors(line):
    case = json.loads(line)
    corner = map(min, zip(*case["cells"], strict=True))
    state, quarters = "0R2L".index(case["state"]), {"cw": 1, "ccw": 3}[case["turn"]]
    result = turn("srs", picture(" ".join(case["board"])), case["piece"], state, corner, quarters)
    found = result and {
        "state": "0R2L"[result[0].state],
        "cells": [list(cell) for cell in result[0].cells],
        "kick": result[1],
    }
    assert found == case["result"]


@pytest.mark.parametrize("piece", Piece)
def test_a_piece_spawns_centred_and_drops_one_row(piece):
    table = Table(queue=piece)
    assert (table.x, table.y) == (4 if piece == "O" else 3, 19)


def test_the_fourth_test_of_i_stands_it_in_a_shaft_and_back():
    rows = picture("########## ###....### ###.###### ###.###### ###.######")
    placed, kick = turn("srs", rows, "I", 0, (3, 3), 1)
    assert (placed.cells, kick) == (((3, 0), (3, 1), (3, 2), (3, 3)), 3)
    assert turn("srs", rows, "I", 1, (3, 0), 3)[0].cells == ((3, 3), (4, 3), (5, 3), (6, 3))


def test_a_half_turn_on_the_floor_lifts_t_one_row():
    assert Table(queue="T").tap("down 180 drop").rows == picture("...TTT.... ....T.....")


@pytest.mark.parametrize("piece", Piece)
@pytest.mark.parametrize("button", ["cw", "ccw", "180"])
def test_a_turn_at_spawn_never_ends_the_game(piece, button):
    game = Table(queue=piece).tap(button).game
    assert (game.outcome, game.active.state) == (None, {"cw": 1, "180": 2, "ccw": 3}[button])


def test_srs_plus_tries_right_first_for_i():
    rows = picture(".....#.... .......... ..........")
    assert turn("srs", rows, "I", 0, (3, 3), 1)[0].x == 3
    assert turn("srs+", rows, "I", 0, (3, 3), 1)[0].x == 6


def test_srs_plus_half_turns_i_by_the_first_kick():
    rows = picture("...####... .......... ..........")
    assert turn("srs+", rows, "I", 2, (3, 1), 2)[1] == 1


def test_ars_kicks_right_then_left_but_never_i():
    assert turn("ars", (), "T", 3, (0, 0), 1)[0].cells == ((0, 1), (1, 0), (1, 1), (2, 1))
    assert turn("ars", (), "I", 1, (0, 0), 1) is None


def test_ars_refuses_a_turn_that_is_first_blocked_in_the_centre_column():
    assert turn("ars", picture("....#..... .......... .........."), "L", 0, (3, 0), 1) is None
    placed, kick = turn("ars", picture("...#...... .......... .........."), "L", 0, (3, 0), 1)
    assert (placed.x, kick) == (4, 1)
