"""`tetris export`: writes a replay as a fumen."""

import argparse
from pathlib import Path

from tetris.commands.source import Commands, add_source, read_source
from tetris.formats import fumen, read_replay


def add_parser(commands: Commands) -> None:
    summary = "write a replay as a fumen"
    parser = commands.add_parser("export", help=summary, description=summary)
    add_source(parser)
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    arguments.output.write_text(fumen.encode(fumen.pages_of(read_replay(read_source(arguments)))))
    return 0
