"""The modes, each a small difference from a rule set, plus what counts as its result."""

from tetris.modes.catalogue import MODES
from tetris.modes.mode import Choices, Mode, Option

__all__ = ["MODES", "Choices", "Mode", "Option"]
