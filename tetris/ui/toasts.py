"""Short messages that show for a moment over any scene."""

from pygame import Rect

from tetris.ui.draw.canvas import Canvas
from tetris.ui.draw.sprites import text_width

LONGEST_TEXT = 400
MOST_WAITING = 4


class Toasts:
    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._until_us: int | None = None

    def add(self, text: str) -> None:
        if text[:LONGEST_TEXT] not in self.waiting:
            self.waiting = [*self.waiting, text[:LONGEST_TEXT]][:MOST_WAITING]

    def update(self, now_us: int) -> bool:
        """Returns whether the picture changed."""
        if not self.waiting:
            return False
        if self._until_us is None:
            self._until_us = now_us + 1_200_000 + 50_000 * len(self.waiting[0])
            return True
        if now_us >= self._until_us:
            self.waiting, self._until_us = self.waiting[1:], None
            return True
        return False

    def draw(self, canvas: Canvas, *, aside: bool) -> None:
        """`aside` keeps it off a well in the middle of a wide screen."""
        if not self.waiting:
            return
        dp, text = canvas.dp, self.waiting[0]
        aside = aside and canvas.area.w >= dp(800)
        room = canvas.area.w // 2 - dp(240) if aside else canvas.area.w - dp(56)
        width = min(text_width(text, dp(14), False) + dp(4), dp(520), room)
        box = Rect(0, 0, width, canvas.paragraph_height(text, width))
        box.midbottom = canvas.area.centerx, canvas.area.bottom - dp(26)
        if aside:
            box.right = canvas.area.right - dp(28)
        canvas.panel(canvas.theme.text, box.inflate(dp(32), dp(20)))
        canvas.paragraph(text, box, 14, canvas.theme.page, align="centre")
