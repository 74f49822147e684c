"""One column of rows, for keys, pads, mouse and touch, with an optional picture beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Literal

from pygame import Rect

from tetris.host.signals import Pointer
from tetris.ui.draw.canvas import Canvas
from tetris.ui.draw.icons import icon
from tetris.ui.input.router import Action
from tetris.ui.rows import ARROW_WIDTH, Row, draw_row, row_height, stepper_box, track_box
from tetris.ui.scene import Scene
from tetris.ui.sound import effects

if TYPE_CHECKING:
    from tetris.ui.app import App

# In dp.
COLUMN_WIDTH = 420
MARGIN = 12
TITLE_HEIGHT = 56
DRAG_SLOP = 8


@dataclass
class _Touch:
    start: Pointer
    scroll_px: int
    row: int | None
    doing: Literal["pressing", "scrolling", "sliding"] = "pressing"


class Menu(Scene):
    """A subclass gives `title` and `rows`, which are asked for again after every change."""

    repeating: tuple[str, ...] = ("up", "down", "left", "right")
    title = ""
    picture_height = 0
    """The dp that `draw_picture` takes above the rows. A wide screen puts it beside them."""
    has_picture_on_top = False
    column_width = COLUMN_WIDTH
    fills_phone = True
    """Whether the menu starts at the top of a narrow screen, or floats in its middle."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.selected = 0
        self.shown_rows: list[Row] = []
        self.boxes: list[Rect] = []
        self._scroll_px = 0
        self._follows_selection = True
        self._touch: _Touch | None = None
        self._window = self._back_box = Rect(0, 0, 0, 0)

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        pass

    def summary(self) -> str:
        """What a screen reader says first."""
        return self.title

    def back(self) -> None:
        self.app.pop()

    def on_show(self) -> None:
        self._touch = None
        self.refresh()
        self.app.host.announce(f"{self.summary()}. {self._spoken_row()}")

    def refresh(self) -> None:
        self.shown_rows = self.rows()
        choices = self._selectable() or [0]
        self.selected = min(choices, key=lambda index: abs(index - self.selected))
        self.app.redraw()

    def _selectable(self) -> list[int]:
        return [index for index, row in enumerate(self.shown_rows) if row.is_selectable]

    def _spoken_row(self) -> str:
        rows = self.shown_rows
        return (
            rows[self.selected].spoken if self._selectable() else " ".join(r.spoken for r in rows)
        )

    def on_action(self, action: Action) -> None:
        if not action.down:
            return
        if action.name == "back":
            self._go_back()
        elif action.name in ("up", "down"):
            self._move(1 if action.name == "down" else -1, wrap=not action.repeat)
        elif action.name in ("left", "right", "confirm") and self._selectable():
            self._use({"left": -1, "right": 1, "confirm": 0}[action.name])

    def _go_back(self) -> None:
        self.app.speaker.play(effects.MENU_BACK)
        self.back()

    def _move(self, step: int, *, wrap: bool) -> None:
        order = self._selectable()
        if not order:
            self.on_wheel(step)
            return
        index = order.index(self.selected) + step
        if wrap or 0 <= index < len(order):
            self.selected, self._follows_selection = order[index % len(order)], True
            self.app.speaker.play(effects.MENU_MOVE)
            self.app.host.announce(self._spoken_row())

    def _use(self, step: int) -> None:
        """Adjusts the selected row, or activates it if `step` is 0."""
        row = self.shown_rows[self.selected]
        if step and row.adjust:
            self.app.speaker.play(effects.MENU_MOVE)
            row.adjust(step)
        elif not step and row.activate:
            self.app.speaker.play(effects.MENU_CONFIRM)
            row.activate()
        if self.app.scene is self:
            self.refresh()
            if row.adjust:
                self.app.host.announce(self._spoken_row())

    def on_wheel(self, notches_down: float) -> None:
        self._scroll_px += round(notches_down * self.app.canvas.dp(56))
        self._follows_selection = False

    def _row_at(self, pointer: Pointer) -> int | None:
        if self._window.collidepoint(pointer.position):
            for index, (row, box) in enumerate(zip(self.shown_rows, self.boxes, strict=False)):
                if row.is_selectable and box.collidepoint(pointer.position):
                    return index
        return None

    def on_pointer(self, pointer: Pointer) -> None:
        touch, row = self._touch, self._row_at(pointer)
        if pointer.phase == "down":
            self._touch = _Touch(pointer, self._scroll_px, row)
        if touch is None or pointer.phase == "down":
            if row is not None and pointer.phase in ("down", "move"):
                self.selected, self._follows_selection = row, False
        elif touch.start.id == pointer.id and pointer.phase == "move":
            self._drag(touch, pointer)
        elif touch.start.id == pointer.id:
            self._touch = None
            if pointer.phase == "up" and touch.doing == "pressing":
                self._tap(pointer, row if row == touch.row else None)

    def _drag(self, touch: _Touch, pointer: Pointer) -> None:
        dx, dy = pointer.x - touch.start.x, pointer.y - touch.start.y
        if touch.doing == "pressing" and max(abs(dx), abs(dy)) > self.app.canvas.dp(DRAG_SLOP):
            touch.doing = "sliding" if abs(dx) > abs(dy) and touch.row is not None else "scrolling"
        if touch.doing == "scrolling":
            self._scroll_px, self._follows_selection = touch.scroll_px - dy, False
        elif touch.doing == "sliding":
            self._slide(pointer)

    def _slide(self, pointer: Pointer) -> None:
        if self.selected < min(len(self.boxes), len(self.shown_rows)):
            track = track_box(self.app.canvas, self.boxes[self.selected])
            if slide := self.shown_rows[self.selected].slide:
                slide((pointer.x - track.x) / max(1, track.w))
                self.refresh()

    def _tap(self, pointer: Pointer, index: int | None) -> None:
        if self._back_box.collidepoint(pointer.position):
            self._go_back()
        elif index is not None:
            self.selected, row, canvas = index, self.shown_rows[index], self.app.canvas
            stepper = stepper_box(canvas, self.boxes[index])
            if row.slide and pointer.y > stepper.bottom - canvas.dp(8):
                self._slide(pointer)
            elif row.adjust and pointer.x >= stepper.x:
                self._use(-1 if pointer.x < stepper.x + canvas.dp(ARROW_WIDTH + 16) else 1)
            else:
                self._use(0)

    def draw(self, canvas: Canvas) -> None:
        dp = canvas.dp
        area = canvas.area.inflate(-2 * dp(MARGIN), -2 * dp(6))
        beside = bool(self.picture_height) and canvas.is_wide and not self.has_picture_on_top
        width = min(dp(self.column_width), (area.w - dp(20)) // 2 if beside else area.w)
        heights = [row_height(canvas, row, width) for row in self.shown_rows]
        title_height = dp(TITLE_HEIGHT) if self.title else 0
        picture_height = dp(self.picture_height)
        if beside:
            content = max(title_height + sum(heights), picture_height + dp(120))
        else:
            picture_height = min(picture_height, max(0, area.h - title_height - dp(170)))
            content = title_height + picture_height + sum(heights)
        block = Rect(0, 0, 2 * width + dp(20) if beside else width, min(area.h, content))
        block.center = area.center
        if not canvas.is_wide and self.title and self.fills_phone:
            block.top = area.top
        self.draw_ground(canvas, block)
        column = Rect(block.right - width, block.y + title_height, width, block.h - title_height)
        self._draw_title(canvas, Rect(block.x, block.y, block.w, title_height))
        if beside:
            self.draw_picture(canvas, Rect(block.x, column.y, width, column.h - dp(4)))
            if not self.title and sum(heights) < column.h:
                column = column.inflate(0, sum(heights) - column.h)
        elif picture_height:
            self.draw_picture(canvas, Rect(block.x, column.y, width, picture_height - dp(10)))
            column = Rect(block.x, column.y + picture_height, width, column.h - picture_height)
        self._draw_rows(canvas, column, heights)

    def draw_ground(self, canvas: Canvas, block: Rect) -> None:
        """What lies behind the menu, which covers `block`."""

    def _draw_title(self, canvas: Canvas, bar: Rect) -> None:
        dp = canvas.dp
        self._back_box = Rect(bar.x - dp(8), bar.y, dp(64), bar.h)
        if self.title:
            canvas.blit(
                icon("left", dp(20), canvas.theme.label), bar.x + dp(8), bar.centery - dp(10)
            )
            canvas.text(
                self.title, bar.x + dp(44), bar.centery, 22, bold=True, width=bar.w - dp(44)
            )

    def _draw_rows(self, canvas: Canvas, column: Rect, heights: list[int]) -> None:
        tops = [0, *accumulate(heights)]
        if self._follows_selection and heights:
            # A little of the next row shows, so that the list is seen to go on.
            spare = min(canvas.dp(40), max(0, column.h - heights[self.selected]) // 2)
            lowest = tops[self.selected + 1] + spare - column.h
            self._scroll_px = min(max(self._scroll_px, lowest), tops[self.selected] - spare)
        hidden = max(0, tops[-1] - column.h)
        self._scroll_px = max(0, min(self._scroll_px, hidden))
        self._window = canvas.clip = column
        top = column.y - self._scroll_px
        self.boxes = [Rect(column.x, top + tops[n], column.w, h) for n, h in enumerate(heights)]
        for index, (row, box) in enumerate(zip(self.shown_rows, self.boxes, strict=True)):
            if box.colliderect(column):
                draw_row(canvas, row, box, selected=index == self.selected)
        canvas.clip = None
        if hidden and column.h > 0:
            thumb_top = column.y + self._scroll_px * column.h // tops[-1]
            thumb = (column.right + canvas.dp(4), thumb_top, canvas.dp(3), column.h**2 // tops[-1])
            canvas.fill(canvas.theme.frame, thumb)


class ListMenu(Menu):
    """A menu that is only a title and a function that gives its rows."""

    def __init__(self, app: "App", title: str, rows: Callable[[], list[Row]]) -> None:
        super().__init__(app)
        self.title = title
        self._rows = rows

    def rows(self) -> list[Row]:
        return self._rows()
