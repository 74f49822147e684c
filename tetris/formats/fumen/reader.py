"""From a fumen's text to its pages."""

import re

from tetris.formats.errors import FormatError, NewerVersionError
from tetris.formats.fumen import page as layout
from tetris.formats.fumen.page import CELLS, HEIGHT, TILES, WIDTH, Page, PagePiece
from tetris.formats.fumen.quiz import comment_after, read_quiz
from tetris.formats.limits import MAX_FUMEN_CHARS, MAX_FUMEN_PAGES

_FUMEN = re.compile(r"[vmdVMD](1[0-9][0-9])@([A-Za-z0-9+/?\s]*)")
# Anything else that is followed by more digits has taken the place of one.
_STRAY = re.compile(r"([^&#\"'<>()\[\]])[A-Za-z0-9+/]")
_WORD = re.compile(r"[A-Za-z][a-z]*\??")
_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")
_SURROGATES = re.compile(r"[\ud800-\udbff][\udc00-\udfff]|[\ud800-\udfff]")
_VALUES = {digit: value for value, digit in enumerate(layout.DIGITS)}


def decode(text: str) -> tuple[Page, ...]:
    """Every page of the first fumen in the text. Raises FormatError."""
    found = _FUMEN.search(text)
    if found is None:
        raise FormatError("This is not a fumen: a fumen starts with v115@.")
    if found[1] > "115":
        raise NewerVersionError(f"This fumen is of a newer version, v{found[1]}; this reads v115.")
    if found[1] < "115":
        raise FormatError(f"This fumen is v{found[1]}. Save it as v115 in a fumen editor.")
    if len(found[2]) > MAX_FUMEN_CHARS:
        raise FormatError(f"This fumen is too large: over {MAX_FUMEN_CHARS:,} characters.")
    if stray := _STRAY.match(text, found.end()):
        raise FormatError(f"This fumen has been altered: {stray[1]!r} cannot be part of it.")
    parts = found[2].split()
    try:
        return _Reader("".join(parts)).pages()
    except FormatError:
        # Spaces may be wrapped lines, so only now are words after it taken for a sentence.
        count = len(parts)
        while count > 1 and _WORD.fullmatch(parts[count - 1]):
            count -= 1
        if count == len(parts):
            raise
        return _Reader("".join(parts[:count])).pages()


class _Reader:
    def __init__(self, digits: str) -> None:
        self._digits = digits.replace("?", "")
        self._at = 0
        self._pages: list[Page] = []
        self._unchanged_fields = 0

    def pages(self) -> tuple[Page, ...]:
        field, comment, quiz = layout.field_of(Page()), "", False
        while self._at < len(self._digits) or self._unchanged_fields or not self._pages:
            if len(self._pages) == MAX_FUMEN_PAGES:
                raise FormatError(f"This fumen is too large: over {MAX_FUMEN_PAGES:,} pages.")
            field = self._field(field)
            flags, action = divmod(self._number(3), 8 * 4 * CELLS)
            if flags & layout.COMMENT:
                comment = self._comment()
                quiz = read_quiz(comment) is not None
            page = Page(
                rows=layout.rows_of(field),
                piece=self._piece(action),
                comment=comment,
                garbage=field[-WIDTH:],
                lock=not flags & layout.NO_LOCK,
                rise=bool(flags & layout.RISE),
                mirror=bool(flags & layout.MIRROR),
                colorize=bool(flags & layout.COLORIZE),
                quiz=quiz,
            )
            self._pages.append(page)
            field, comment = layout.field_after(page), comment_after(page)
        return tuple(self._pages)

    def _number(self, length: int) -> int:
        digits = self._digits[self._at : self._at + length]
        if len(digits) < length:
            raise FormatError(f"This fumen is cut off in page {len(self._pages) + 1}.")
        self._at += length
        return sum(_VALUES[digit] << 6 * place for place, digit in enumerate(digits))

    def _damaged(self, cause: str) -> FormatError:
        return FormatError(f"This fumen is damaged in page {len(self._pages) + 1}: {cause}.")

    def _field(self, before: str) -> str:
        if self._unchanged_fields:
            self._unchanged_fields -= 1
            return before
        field = ""
        while len(field) < CELLS:
            run = self._number(2)
            if run == layout.UNCHANGED_FIELD and not field:
                self._unchanged_fields = self._number(1)
            step, end = run // CELLS - layout.NO_CHANGE, len(field) + run % CELLS + 1
            if end > CELLS:
                raise self._damaged("its field has too many cells")
            field += self._stepped(before[len(field) : end], step)
        return field

    def _stepped(self, tiles: str, step: int) -> str:
        if not step:
            return tiles
        changes = {ord(tile): TILES.index(tile) + step for tile in set(tiles)}
        if not all(0 <= value < len(TILES) for value in changes.values()):
            raise self._damaged("a cell has no colour")
        return tiles.translate({tile: TILES[value] for tile, value in changes.items()})

    def _piece(self, action: int) -> PagePiece | None:
        if not action % 8:
            return None
        letter, rotation = TILES[action % 8], layout.ROTATIONS[action // 8 % 4]
        from_top, x = divmod(action // 32, WIDTH)
        cells = layout.cells_at(letter, rotation, x, HEIGHT - 1 - from_top)
        if not layout.is_inside(cells):
            raise self._damaged("its piece lies outside the field")
        return PagePiece(letter, rotation, cells)

    def _comment(self) -> str:
        length, characters = self._number(2), []
        for _ in range(0, length, 4):
            four = self._number(5)
            characters += [chr(32 + four // 96**place % 96) for place in range(4)]
        escaped = "".join(characters[:length])
        units = _ESCAPE.sub(lambda escape: chr(int(escape[1] or escape[2], 16)), escaped)
        return _SURROGATES.sub(_joined, units)


def _joined(surrogates: re.Match[str]) -> str:
    """Done by hand, as the browser's Python has no UTF-16 codec."""
    if len(surrogates[0]) == 1:
        return "\ufffd"
    high, low = map(ord, surrogates[0])
    return chr(0x10000 + ((high & 0x3FF) << 10 | low & 0x3FF))
