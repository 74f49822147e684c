from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tetris.engine import Button, Game, GarbageRose, Handling, Locked, Outcome, Rules, WellEmptied
from tetris.engine.randomizer import Queue, Random
from tetris.modes import MODES

quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)

custom = st.fixed_dictionaries(
    {option.name: st.sampled_from(list(option.values)) for option in MODES["custom"].options}
)
rule_sets = st.sampled_from([mode.rules() for mode in MODES.values()]) | custom.map(
    MODES["custom"].rules
)
times = st.sampled_from([0, 1, 33, 167])
buffering = st.sampled_from(["off", "tap", "hold"])
handlings = st.builds(
    Handling, times, times, times, st.sampled_from([0, 6, 20]), buffering, buffering, st.booleans()
)
games = st.builds(Game, rule_sets, st.integers(0, 2**64 - 1), handling=handlings)
seeds = st.integers(0, 2**32)


def mash(game, seed, count=300):
    """Random timed buttons, down and up in any order."""
    chance, now_us = Random(seed), game.now_us
    for _ in range(count):
        now_us += (0, 1000, 20_000, 90_000, 700_000)[chance.below(5)]
        yield now_us, ("press", "release")[chance.below(2)], Button(chance.below(8))


def state(game):
    return game.position(whole_bag=True), game.active, game.totals, game.outcome, game.now_us


@quick
@given(games, seeds, st.sampled_from([6_944, 16_667, 33_333, 123_457]))
def test_a_game_does_not_depend_on_how_time_is_cut_into_frames(game, seed, frame_us):
    framed, heard, frame_at_us = game.copy(), [], game.now_us
    for at_us, change, button in mash(game, seed, 120):
        getattr(game, change)(button, at_us)
        while frame_at_us < at_us:
            heard += framed.advance(frame_at_us)
            frame_at_us += frame_us
        getattr(framed, change)(button, at_us)
    assert heard + framed.advance(at_us) == game.advance(at_us)
    assert state(framed) == state(game)


@quick
@given(games, seeds)
def test_no_buttons_raise_and_no_cell_is_lost_or_doubled(game, seed):
    cells, width = game.board.bits.bit_count(), game.rules.width
    for at_us, change, button in mash(game, seed):
        getattr(game, change)(button, at_us)
        for event in game.advance(at_us):
            if isinstance(event, Locked):
                cells += 4 - width * len(event.rows)
            elif isinstance(event, GarbageRose):
                cells += (width - 1) * event.lines
            elif isinstance(event, WellEmptied):
                cells = 0
        if game.outcome is Outcome.PUSHED_OUT:
            break
        if game.rules.top_out == "top_row" and game.outcome is Outcome.BLOCK_OUT:
            # The last piece locks on top of cells, as it does in the tutorial.
            assert 0 < game.board.bits.bit_count() - cells < 4
            break
        tiles = sum(tile != "." for row in game.board.rows() for tile in row)
        assert game.board.bits.bit_count() == tiles == cells
        if game.active and game.rules.top_out not in ("overlap", "top_row"):
            assert game.board.fits(*game.active)


@quick
@given(games, seeds)
def test_a_copy_is_independent(game, seed):
    spare, before = game.copy(), state(game.copy())
    for at_us, change, button in mash(game, seed):
        getattr(game, change)(button, at_us)
    assert state(spare) == before


def deal(seed, count, **rules):
    queue = Queue(replace(Rules(), **rules), seed, "")
    return "".join(queue.take() for _ in range(count))


def test_the_generator_is_splitmix64():
    chance = Random(1234567)
    assert [chance.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_every_bag_holds_all_seven_and_every_order_occurs():
    pieces = deal(5, 7 * 60_000)
    bags = {pieces[start : start + 7] for start in range(0, len(pieces), 7)}
    assert (len(bags), {len(set(bag)) for bag in bags}) == (5040, {7})


def test_openings():
    pairs = {
        name: {deal(s, 2, opening=name) for s in range(600)}
        for name in ("any", "no_sz_pair", "no_overhang")
    }
    assert pairs["any"] - pairs["no_sz_pair"] == {"SZ", "ZS"}
    assert pairs["any"] - pairs["no_overhang"] == {"OS", "OZ"} | {
        p for p in pairs["any"] if p[0] in "SZ"
    }


@pytest.mark.parametrize(
    ("randomizer", "low", "high"),
    [("uniform", 0.13, 0.155), ("nes", 0.025, 0.045), ("history", 0.015, 0.035)],
)
def test_how_often_a_piece_repeats(randomizer, low, high):
    pieces = deal(1, 20_000, randomizer=randomizer)
    assert low < sum(a == b for a, b in pairwise(pieces)) / 20_000 < high
    assert min(Counter(pieces).values()) > 2500


def test_tgm_opens_with_i_j_l_or_t():
    assert {deal(seed, 1, randomizer="history") for seed in range(100)} == set("IJLT")
