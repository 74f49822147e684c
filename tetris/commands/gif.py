"""Writes a GIF a frame at a time. Pillow's `save_all` would hold every frame in memory."""

from collections.abc import Iterable
from typing import BinaryIO

import pygame
from PIL import GifImagePlugin, Image, ImageChops

LAST_FRAME_MS = 1500
_UNCHANGED = 255  # the transparent index
_KEEP_LAST_FRAME = 1


def write_gif(file: BinaryIO, frames: Iterable[pygame.Surface], frame_ms: int) -> None:
    """Each frame holds only the pixels that changed, with a palette of its own."""
    shown: Image.Image | None = None
    for surface in frames:
        image = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
        if shown is None:
            header, _ = GifImagePlugin.getheader(Image.new("P", image.size), info={"loop": 0})
            file.writelines(header)
        _write_frame(file, image, shown, frame_ms)
        shown = image
    if shown is not None:
        _write_frame(file, shown, shown, LAST_FRAME_MS)
    file.write(b";")


def _write_frame(file: BinaryIO, image: Image.Image, shown: Image.Image | None, ms: int) -> None:
    box = (0, 0, *image.size)
    if shown is not None:
        box = ImageChops.difference(image, shown).getbbox() or (0, 0, 1, 1)
    patch = image.crop(box)
    same = Image.new("1", patch.size)
    if shown is not None:
        red, green, blue = ImageChops.difference(patch, shown.crop(box)).split()
        change = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        same = change.point([255] + [0] * 255, "1")
        patch.paste((0, 0, 0), mask=same)  # so that only changed pixels claim colours
    indexed = patch.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    indexed.putpalette(bytes(indexed.getpalette() or ()).ljust(3 * 256, b"\0"))
    indexed.paste(_UNCHANGED, mask=same)
    options = {"transparency": _UNCHANGED, "disposal": _KEEP_LAST_FRAME, "duration": ms}
    file.writelines(GifImagePlugin.getdata(indexed, box[:2], include_color_table=True, **options))
