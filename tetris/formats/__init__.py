"""Replays, links and fumen: text and bytes in, values out.

The names exported here and by `fumen` are public; the other submodules are not.
"""

from tetris.formats import fumen
from tetris.formats.codec import encode
from tetris.formats.errors import FormatError, NewerVersionError
from tetris.formats.pasted import link, read_replay
from tetris.formats.recording import Recording
from tetris.formats.replay import Replay

__all__ = [
    "FormatError",
    "NewerVersionError",
    "Recording",
    "Replay",
    "encode",
    "fumen",
    "link",
    "read_replay",
]
