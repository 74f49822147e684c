"""The viewer's timeline, and its row of held keys."""

from collections.abc import Collection

from pygame import Rect

from tetris.engine import Button, Locked, Rules, Spin
from tetris.formats.playback import Playback
from tetris.ui.draw.canvas import Canvas
from tetris.ui.draw.icons import icon
from tetris.ui.draw.theme import PIECE_COLOURS, WHITE, Colour, mix
from tetris.ui.wording import clock

_KEY_ORDER = ("left", "right", "soft_drop", "hard_drop", "ccw", "cw", "half_turn", "hold")
_KEY_WORDS = {"half_turn": "180", "hold": "Hold"}


def draw_keys(canvas: Canvas, box: Rect, rules: Rules, down: Collection[Button]) -> None:
    theme = canvas.theme
    names = [name for name in _KEY_ORDER if vars(rules).get(name, True)]
    width = box.w // len(names)
    for index, name in enumerate(names):
        face = Rect(box.x + index * width, box.y, width, box.h).inflate(-canvas.dp(6), 0)
        is_down = Button[name.upper()] in down
        ink = theme.page if is_down else theme.label
        canvas.panel(theme.accent if is_down else theme.well, face, 6)
        if name in _KEY_WORDS:
            canvas.text(_KEY_WORDS[name], *face.center, 11, ink, align="centre")
        else:
            size = canvas.dp(16)
            canvas.blit(icon(name, size, ink), face.centerx - size // 2, face.centery - size // 2)


def _colour_of(clear: Locked) -> Colour | None:
    if clear.perfect:
        return PIECE_COLOURS["O"]
    if clear.spin is not Spin.NONE:
        return mix(PIECE_COLOURS["T"], WHITE, 0.35)
    return PIECE_COLOURS["I"] if len(clear.rows) > 3 else None


class Timeline:
    """A clear's mark is taller for more lines, and coloured for a quad, spin or perfect clear."""

    def __init__(self, playback: Playback) -> None:
        self.box = self._track = Rect(0, 0, 0, 0)
        self._playback = playback
        self._marks: dict[int, Locked] = {}

    def time_at(self, x_px: int) -> int:
        """Left of the track lies the first piece, and right of it the end."""
        return max(0, x_px - self._track.x) * self._playback.end.at_us // max(1, self._track.w)

    def _x_of(self, at_us: int) -> int:
        return self._track.x + self._track.w * max(0, at_us) // max(1, self._playback.end.at_us)

    def draw(self, canvas: Canvas, box: Rect) -> None:
        dp, theme, playback = canvas.dp, canvas.theme, self._playback
        track = Rect(box.x + dp(10), box.y + dp(23), box.w - dp(20), dp(4))
        self.box = box
        if track != self._track:
            self._track = track
            # A long game has more clears than there is room for: the largest at each place stays.
            by_size = sorted(playback.clears, key=lambda c: (bool(_colour_of(c)), len(c.rows)))
            self._marks = {self._x_of(c.at_us) // dp(3) * dp(3): c for c in by_size}
        for x, clear in self._marks.items():
            height = dp(2 + 4 * len(clear.rows))
            mark = (x, track.y - dp(2) - height, dp(2), height)
            canvas.fill(_colour_of(clear) or theme.label, mark)
        x = self._x_of(playback.game.now_us)
        canvas.fill(theme.frame, track)
        canvas.fill(theme.accent, (track.x, track.y, x - track.x, track.h))
        canvas.panel(theme.accent, (x - dp(7), track.centery - dp(7), dp(14), dp(14)))
        y = track.bottom + dp(13)
        canvas.figure(clock(playback.game.now_us // 1000, 1), track.x, y, 11, theme.label)
        length = clock(playback.end.at_us // 1000, 1)
        canvas.text(length, track.right, y, 11, theme.label, align="right")
        piece = f"PIECE {min(playback.game.totals.pieces + 1, len(playback.spawns)):,}"
        canvas.figure(piece, track.centerx, y, 11, theme.label, align="centre")
