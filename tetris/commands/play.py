"""`tetris` with no subcommand: opens the window."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mode", metavar="NAME", help="start a game of this mode directly")
    parser.add_argument("--seed", metavar="N", help="deal the pieces of this seed")
    parser.add_argument("--data-dir", metavar="DIR", type=Path, help="keep saves in this folder")


def play(arguments: argparse.Namespace, shared_text: str = "") -> int:
    """Runs the game, first opening `shared_text`, a replay or a fumen, if there is one."""
    # Imported here so that commands without a window never load pygame.
    import asyncio

    from tetris.host.desktop import DesktopHost
    from tetris.modes.launch import read_launch
    from tetris.ui.app import App

    launch = read_launch(arguments.mode, arguments.seed, shared_text)
    asyncio.run(App(DesktopHost(arguments.data_dir), launch).run())
    return 0
