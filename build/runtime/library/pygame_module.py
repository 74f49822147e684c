"""pygame's __init__, for the modules that steps/pygame.sh keeps."""

from pygame.base import *  # noqa: F403 (this loads all the C modules)
from pygame.color import Color as Color
from pygame.constants import *  # noqa: F403
from pygame.cursors import Cursor as Cursor
from pygame.event import Event as Event
from pygame.font import Font as Font
from pygame.math import Vector2 as Vector2
from pygame.rect import FRect as FRect
from pygame.rect import Rect as Rect
from pygame.surface import Surface as Surface
from pygame.time import Clock as Clock
from pygame.version import *  # noqa: F403


class MissingModule:
    """Behaves as pygame's own stand-in for a module that was not built: false, and unusable."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __bool__(self) -> bool:
        return False

    def __getattr__(self, attribute: str) -> object:
        raise NotImplementedError(f"pygame.{self.name} is not in the self-hosted runtime")


image, joystick, mask, mixer = map(MissingModule, ("image", "joystick", "mask", "mixer"))
