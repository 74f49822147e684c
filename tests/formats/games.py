"""Games to test with: stored ones, and ones played on the spot with a person's uneven timing."""

import json
import random
from copy import copy
from functools import cache
from itertools import pairwise
from pathlib import Path

from tetris.engine import Button, Game, Rules
from tetris.formats import Recording, read_replay
from tetris.modes import MODES

STORED = Path(__file__).parents[1] / "data" / "replays"
RESULTS = json.loads((STORED / "results.json").read_text())


def stored_code(mode="sprint"):
    return (STORED / f"{mode}.replay").read_text().strip()


def stored(mode="sprint"):
    return read_replay(stored_code(mode))


def state_of(game):
    active = game.active and (game.active.piece, game.active.cells)
    return game.now_us, copy(game.totals), game.position(), active, game.buttons_down, game.outcome


def mash(recording, seconds, seed=1):
    """Random buttons, overlapping, at times that are not whole milliseconds."""
    chance, now_us = random.Random(seed), recording.game.now_us
    while now_us < seconds * 1_000_000 and not recording.game.outcome:
        now_us += chance.choice((0, chance.randrange(100_000)))
        chance.choice((recording.press, recording.release))(chance.choice(list(Button)), now_us)
    recording.advance(now_us)
    return recording


@cache
def mashed(mode, seconds=30):
    return mash(Recording(mode, Game(MODES[mode].rules(), 7)), seconds)


@cache
def ten_minutes():
    return mash(Recording("zen", Game(Rules(top_out="never"), 7)), 600)


def play_well(recording, pieces, seed=1):
    """Tries every turn and column for each piece, and taps out the one that stacks best."""
    chance, game = random.Random(seed), recording.game
    while game.totals.pieces < pieces and _wait_for_piece(recording, game):
        for button in min(_plans(game), key=lambda plan: _cost(game, plan)):
            recording.press(button, game.now_us + chance.randrange(20_000, 200_000))
            recording.release(button, game.now_us + chance.randrange(30_000, 110_000))
        _finish_piece(recording, game)
    return recording


def _wait_for_piece(driver, game):
    while not game.active and not game.outcome:
        driver.advance(game.next_due_us + 999)
    return not game.outcome


def _plans(game):
    reach = game.rules.width // 2 + 1
    turns = ([], [Button.CW], [Button.CCW], [Button.CW, Button.CW])
    shifts = [[side] * count for count in range(reach) for side in (Button.LEFT, Button.RIGHT)]
    holds = ([], [Button.HOLD]) if game.can_hold else ([],)
    # Tutorials spawn against the ceiling, where a piece cannot turn.
    room = [Button.SOFT_DROP] * 2 if game.rules.timing == "tutorial" else []
    return [hold + room + turn + shift for hold in holds for turn in turns for shift in shifts]


def _finish_piece(driver, game):
    pieces, button = (
        game.totals.pieces,
        Button.HARD_DROP if game.rules.hard_drop else Button.SOFT_DROP,
    )
    while game.totals.pieces == pieces and not game.outcome:
        driver.press(button, game.now_us + 61_000)
        driver.release(button, game.now_us + 83_000)


def _cost(game, plan):
    game = game.copy()
    for button in plan:
        game.press(button, game.now_us + 20_000)
        game.release(button, game.now_us + 20_000)
    if not game.ghost:
        return 1e9
    board, ghost = game.board.copy(), game.ghost
    board.place(*ghost, "X")
    lines = len(board.clear_full_rows())
    columns = ["".join(cells).lstrip(".") for cells in zip(*board.rows(), strict=True)]
    heights = [len(column) for column in columns]
    bumps = sum(abs(left - right) for left, right in pairwise(heights))
    holes = sum(column.count(".") for column in columns)
    return 8 * holes + bumps + 2 * ghost.y - lines + len(plan) / 10
