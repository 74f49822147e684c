"""Paints a frame by comparing its list of sprites with the last frame's."""

from typing import NamedTuple

from pygame import Rect, Surface

from tetris.ui.draw.theme import Colour


class Faded(NamedTuple):
    surface: Surface
    alpha: int


Source = Surface | Faded | Colour
# What to paint, its place (x, y, width, height), and the corner to copy from.
Sprite = tuple[Source, tuple[int, int, int, int], int, int]

_MOST_SEPARATE_CHANGES = 160
# Painting one more area takes about as long as painting this many more pixels.
_COST_OF_AN_AREA_PX = 15_000


def merged(rects: list[Rect]) -> list[Rect]:
    """Fewer rectangles that cover the same, and not much more. They may overlap."""
    if len(rects) > _MOST_SEPARATE_CHANGES:
        return [rects[0].unionall(rects)]
    result: list[Rect] = []
    for rect in rects:
        for index in reversed(rect.inflate(2, 2).collidelistall(result)):
            other = result[index]
            both = rect.union(other)
            if both.w * both.h <= rect.w * rect.h + other.w * other.h + _COST_OF_AN_AREA_PX:
                rect = both
                del result[index]
        result.append(rect)
    return result


class Compositor:
    def __init__(self, surface: Surface, background: Colour) -> None:
        self._surface = surface
        self._background = background
        self._shown: set[Sprite] | None = None

    def paint(self, sprites: list[Sprite]) -> list[Rect]:
        """Brings the surface up to date, and returns the areas that changed."""
        surface, wanted = self._surface, set(sprites)
        whole = surface.get_rect()
        if self._shown is None:
            changed = [whole]
        else:
            touched = {sprite[1] for sprite in wanted ^ self._shown}
            changed = merged(list(map(whole.clip, sorted(touched))))
        self._shown = wanted
        changed = [area for area in changed if area]
        places = [sprite[1] for sprite in sprites] if changed else []
        for area in changed:
            surface.set_clip(area)
            surface.fill(self._background, area)
            for index in area.collidelistall(places):
                source, place, left, top = sprites[index]
                if isinstance(source, Surface):
                    surface.blit(source, place, (left, top, place[2], place[3]))
                elif isinstance(source, Faded):
                    source.surface.set_alpha(source.alpha)
                    surface.blit(source.surface, place, (left, top, place[2], place[3]))
                    source.surface.set_alpha(255)
                else:
                    surface.fill(source, area.clip(place))
        surface.set_clip(None)
        return changed
