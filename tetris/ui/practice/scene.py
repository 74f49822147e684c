"""Practice: play on a position, take pieces back, and turn a fumen's pages."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from tetris.engine import Button, Position, Rules, RulesError
from tetris.engine.board import EMPTY
from tetris.formats import fumen
from tetris.formats.fumen.quiz import read_quiz
from tetris.host.signals import Pointer
from tetris.saves.run import random_seed
from tetris.ui.draw.canvas import Canvas
from tetris.ui.drills.entry import finesse_addon, hint_addon
from tetris.ui.input.bindings import Bindings
from tetris.ui.input.buttons import Tool
from tetris.ui.play.game_scene import GameScene
from tetris.ui.practice.brush import Brush
from tetris.ui.practice.menus import PracticeMenu
from tetris.ui.practice.painter import Painter
from tetris.ui.practice.positions import save_last_position
from tetris.ui.practice.sandbox import Sandbox, practice_rules, queue_text, read_queue
from tetris.ui.well.stats import Stat
from tetris.ui.well.well import Grid, Mark, Well, draw_mark

if TYPE_CHECKING:
    from tetris.ui.app import App

BANNER_HEIGHT = 66  # dp
# Each gives way to a game button that the player has put on its key.
_KEYS = {
    "KeyE": "paint",
    "KeyN": "queue",
    "KeyB": "mirror",
    **dict.fromkeys(("PageUp", "Comma"), "page_back"),
    **dict.fromkeys(("PageDown", "Period", "Pad:L3"), "page_on"),
}
_LEGEND = {
    "undo": "Undo",
    "redo": "Redo",
    "restart": "Start again",
    "paint": "Paint",
    "queue": "Queue and hold",
    "mirror": "Mirror",
    "hint": "Hint",
    "pause": "More",
}


class PracticeScene(GameScene):
    repeating = ("undo", "redo", "page_back", "page_on")

    def __init__(
        self, app: "App", position: Position, rules: Rules, pages: tuple[fumen.Page, ...] = ()
    ) -> None:
        handling = app.settings.handling
        self.sandbox = Sandbox(position, practice_rules(rules), handling, random_seed())
        self.brush = Brush(self.sandbox)
        self.pages = pages
        self.page_index = 0
        self._as_drawn = Well()
        super().__init__(app, self.sandbox)
        self.addons += filter(None, (finesse_addon(self), hint_addon(self)))

    def change(self, edit: Callable[[], object]) -> None:
        """Runs anything that may swap the sandbox's game for another."""
        self.report_progress()
        game = self.game
        edit()
        if self.game is not game:
            self.start(self.recording)

    def load(self, position: Position, rules: Rules, pages: tuple[fumen.Page, ...] = ()) -> None:
        self.pages, self.page_index = pages, 0
        gravity_us = self.game.rules.row_time_us(1)
        self.change(partial(self.sandbox.edit, position, practice_rules(rules, gravity_us)))

    def turn_page(self, step: int) -> None:
        index = self.page_index + step
        if 0 <= index < len(self.pages):
            pages = self.pages
            self.load(fumen.position_of(pages, index), rules_for_pages(pages), pages)
            self.page_index = index
            self.app.host.announce(self._page_text)

    def set_gravity(self, row_us: int | None) -> None:
        rules = practice_rules(self.game.rules, row_us)
        self.change(partial(self.sandbox.edit, self.sandbox.position, rules))

    def ask_queue(self) -> None:
        title = "Queue, with hold in brackets: [T] IOSZ"
        self.app.ask_text(title, self._set_queue, queue_text(self.sandbox.position))

    def _set_queue(self, text: str) -> None:
        try:
            queue, hold = read_queue(text)
        except RulesError as error:
            self.app.toast(f"The queue is unchanged: {error}.")
        else:
            position = replace(self.sandbox.position, queue=queue, hold=hold)
            self.change(partial(self.sandbox.edit, position))

    def paint(self) -> None:
        self.app.push(Painter(self.app, self.sandbox, self.brush))

    def bindings(self, pad: int | None) -> Bindings:
        return {**_KEYS, **super().bindings(pad)}

    def on_show(self) -> None:
        if self.sandbox.handling != self.app.settings.handling:
            self.sandbox.handling = self.app.settings.handling
            self.sandbox.edit(self.sandbox.position)
        self.start(self.recording)
        self.app.host.announce(f"Practice. {self._page_text}")

    def on_hide(self) -> None:
        super().on_hide()
        self.brush.lift()
        save_last_position(self.app.profile.vault, self.sandbox.position, self.game.rules)

    def on_interrupt(self) -> None:
        self.on_hide()
        if self.game.rules.gravity_us:
            self.on_command("pause")

    def on_paste(self, text: str) -> None:
        self.app.open_text(text)

    def on_command(self, name: str) -> None:
        sandbox = self.sandbox
        commands: dict[str, Callable[[], object]] = {
            "undo": sandbox.undo,
            "redo": sandbox.redo,
            "restart": sandbox.retry,
            "mirror": sandbox.mirror,
            "paint": self.paint,
            "queue": self.ask_queue,
            "page_back": partial(self.turn_page, -1),
            "page_on": partial(self.turn_page, 1),
            "pause": lambda: self.app.push(PracticeMenu(self.app, self)),
        }
        if name in commands:
            self.brush.lift()
            self.change(commands[name])

    def change_button(self, button: Button, down: bool, game_us: int) -> None:
        position = self.sandbox.position
        if down and any(EMPTY not in row for row in position.rows):
            cleared = replace(position, rows=tuple(row for row in position.rows if EMPTY in row))
            self.change(partial(self.sandbox.edit, cleared))
            game_us = self.game.now_us
        super().change_button(button, down, game_us)

    def on_pointer(self, pointer: Pointer) -> None:
        """A mouse paints at any time. A finger steers, so it paints in the painter."""
        grid = self.layout.grid
        if not pointer.touch:
            self.change(partial(self.brush.feed, pointer, grid))
        if pointer.touch or pointer.phase != "down" or not grid.cell_at(*pointer.position):
            super().on_pointer(pointer)

    def update(self, now_us: int) -> bool:
        super().update(now_us)
        is_moving = self.game.next_due_us is not None or self.game.buttons_down
        return bool(is_moving) or self.view.effects.is_busy(now_us)

    @property
    def banner_height(self) -> int:  # type: ignore[override]
        has_room = self.app.canvas.area.w > self.app.canvas.dp(1000)
        return BANNER_HEIGHT if self.pages or (has_room and self.app.canvas.is_wide) else 0

    def stats(self) -> list[Stat]:
        totals = self.game.totals
        figures = {"LINES": totals.lines, "PIECES": totals.pieces, "ATTACK": totals.attack}
        return [Stat(label, f"{value:,}") for label, value in figures.items()]

    def tools(self) -> list[Tool]:
        tools = [Tool("undo", "Undo"), Tool("redo", "Redo"), Tool("paint", "Paint")]
        if len(self.pages) > 1:
            return [*tools, Tool("page_back", "‹ Page"), Tool("page_on", "Page ›")]
        return [*tools, Tool("queue", "Queue"), Tool("mirror", "Mirror")]

    def marks(self) -> list[Mark]:
        """The page's own piece, for as long as the board is the page's."""
        page = self.pages[self.page_index] if self.pages else None
        if page and page.piece and page.rows == self.sandbox.position.rows:
            return [Mark(page.piece.cells, page.piece.letter)] * (self.game.rules.width == 10)
        return []

    @property
    def _page_text(self) -> str:
        if not self.pages:
            return ""
        comment = self.pages[self.page_index].comment
        quiz = read_quiz(comment)
        comment = comment.partition(";")[2] if quiz else comment
        return f"Page {self.page_index + 1} of {len(self.pages)}\n{comment}"

    def draw_banner(self, canvas: Canvas, box: Rect) -> None:
        dp = canvas.dp
        heading, _, comment = (self._page_text or "Practice").partition("\n")
        canvas.clip = box
        canvas.text(heading, box.x, box.y + dp(11), 16, bold=True, width=box.w)
        y = canvas.paragraph(comment[:600], box.move(0, dp(23)), 13) if comment else box.y + dp(23)
        if box.w >= dp(200) and canvas.is_wide:
            self._draw_legend(canvas, Rect(box.x, y + dp(24), min(box.w, dp(210)), 0))
        canvas.clip = None

    def _draw_legend(self, canvas: Canvas, box: Rect) -> None:
        paging = {"page_back": "Previous page", "page_on": "Next page"} if self.pages[1:] else {}
        y, colour = box.y, canvas.theme.label
        for action, label in {**_LEGEND, **paging}.items():
            if keys := self.app.key_names(action, self.bindings(None)):
                canvas.text(label, box.x, y, 13, colour)
                canvas.text(keys[0], box.right, y, 13, align="right")
                y += canvas.dp(24)
        if self.app.device == "keyboard":
            canvas.text("Drag in the well to paint.", box.x, y + canvas.dp(10), 13, colour)

    def draw(self, canvas: Canvas, *, hidden: bool = False) -> None:
        super().draw(canvas, hidden=hidden)
        if hidden:
            return
        (well, cell), rows = self.layout.grid, self.sandbox.position.rows
        if any(EMPTY not in row for row in rows):
            # The game has cleared the full rows already; they stay on show until a piece moves.
            height = min(well.h, cell * len(rows))
            stack = Grid(Rect(well.x, well.bottom - height, well.w, height), cell)
            self._as_drawn.draw_stack(canvas, stack, rows[::-1], self.game.rules.rotation, None, 2)
            for mark in self.marks():
                draw_mark(canvas, self.layout.grid, mark)
        if self.game.outcome:
            panel = Rect(0, 0, max(well.w - canvas.dp(24), canvas.dp(170)), canvas.dp(44))
            panel.center = well.center
            canvas.panel(canvas.theme.raised, panel)
            canvas.text("Topped out. Undo?", *panel.center, 14, align="centre")


def rules_for_pages(pages: Sequence[fumen.Page]) -> Rules:
    """A well high enough for every page."""
    return Rules(height=max(20, *(len(page.rows) + 1 for page in pages)))
