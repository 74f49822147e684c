"""Pieces a second through the public button API, beside PyPI's `tetris` in the same run.

Each piece gets a random turn, a random shift and a hard drop. The peer has the same import name
as this project, so it is installed in, and run from, an environment of its own.
"""

import argparse
import random
import subprocess
import sys
import time
import venv
from collections.abc import Callable
from pathlib import Path

PEER = "tetris==1.0.0a0"
TARGET_RATIO = 3.0
PIECES = 20_000
ROUNDS = 3

Moves = list[tuple[int, int]]


def random_moves() -> Moves:
    chance = random.Random(1)
    return [(chance.randrange(4), chance.randint(-4, 4)) for _ in range(PIECES)]


def play_ours(moves: Moves) -> None:
    from tetris.engine import GUIDELINE, Button, Game

    turns = [[], [Button.CW], [Button.HALF_TURN], [Button.CCW]]
    left, right, drop = [Button.LEFT], [Button.RIGHT], [Button.HARD_DROP]
    game, now_us = Game(GUIDELINE, seed=0), 0
    for number, (turn, shift) in enumerate(moves):
        for button in turns[turn] + (left if shift < 0 else right) * abs(shift) + drop:
            now_us += 1000
            game.press(button, now_us)
            game.release(button, now_us)
        game.advance(now_us)
        if game.outcome:
            game, now_us = Game(GUIDELINE, seed=number), 0


def play_peer(moves: Moves) -> None:
    game = __import__("tetris").BaseGame()
    for turn, shift in moves:
        if turn:
            game.rotate(turn if turn < 3 else -1)
        if shift:
            game.drag(shift)
        game.hard_drop()
        if game.lost:
            game.reset()


def pieces_a_second(play: Callable[[Moves], None]) -> float:
    moves = random_moves()
    play(moves[:100])
    started = time.process_time()
    play(moves)
    return PIECES / (time.process_time() - started)


def peer_python() -> Path:
    from platformdirs import user_cache_path

    home = user_cache_path("pygame-tetris") / "peer"
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", PEER], check=True)
    return python


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit 1 if the target is missed")
    parser.add_argument("--peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        print(pieces_a_second(play_peer))
        return 0
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    command = [str(peer_python()), "-I", __file__, "--peer"]
    rounds = [
        (pieces_a_second(play_ours), float(subprocess.check_output(command))) for _ in range(ROUNDS)
    ]
    ours, peer = map(max, zip(*rounds, strict=True))
    print(f"this engine      {ours:8,.0f} pieces a second (best of {ROUNDS})")
    print(f"{PEER:16} {peer:8,.0f}")
    print(f"ratio            {ours / peer:8.2f} (target {TARGET_RATIO})")
    return int(arguments.check and ours / peer < TARGET_RATIO)


if __name__ == "__main__":
    sys.exit(main())
