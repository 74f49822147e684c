"""Paints a frame by comparing its list of sprites with the last frame's."""

from typing import NamedTuple

from pygame import Rect, Surface

from tetris.ui.draw.theme import Colour


class Faded(NamedTuple):
    surface: Surface
    alpha: int


Source = Surface | Faded | Colour
Place = tuple[int, int, int, int]  # x, y, width, height
# What to paint, where, and the corner to copy from.
Sprite = tuple[Source, Place, int, int]

_MOST_SEPARATE_CHANGES = 160
# pygame converts every tuple in each search, so for this many searches it pays to do so once.
_AREAS_WORTH_RECTS = 3
# Painting one more area takes about as long as painting this many more pixels.
_COST_OF_AN_AREA_PX = 15_000


def merged(rects: list[Rect]) -> list[Rect]:
    """Fewer rectangles that cover the same, and not much more. They may overlap."""
    if len(rects) > _MOST_SEPARATE_CHANGES:
        return [rects[0].unionall(rects)]
    result: list[Rect] = []
    for rect in rects:
        near = rect.inflate(2, 2).collidelistall(result)
        while near:
            index = near.pop()
            other = result[index]
            both = rect.union(other)
            if both.w * both.h <= rect.w * rect.h + other.w * other.h + _COST_OF_AN_AREA_PX:
                del result[index]
                # What has grown may now cover others.
                rect, near = both, both.inflate(2, 2).collidelistall(result)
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
        places: list[Rect | Place] = [sprite[1] for sprite in sprites] if changed else []
        if len(changed) > _AREAS_WORTH_RECTS:
            places = list(map(Rect, places))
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
