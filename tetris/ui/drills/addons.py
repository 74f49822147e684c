"""Extras for any game scene: live finesse, and the hint key."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import Rect

from tetris.bot.paths import Keys
from tetris.coach.exercise import Hint
from tetris.coach.finesse import FinesseTracker, Verdict
from tetris.engine import Event, Game, GarbageRose, Input, Locked, Placement
from tetris.ui.draw.canvas import Canvas
from tetris.ui.draw.theme import WHITE, Colour
from tetris.ui.drills.key_chips import draw_keys, keys_height, spoken
from tetris.ui.input.buttons import Tool
from tetris.ui.jobs import Job
from tetris.ui.play.game_scene import Addon, GameScene
from tetris.ui.play.play import PlayScene
from tetris.ui.sound import effects
from tetris.ui.well.layout import Layout
from tetris.ui.well.stats import Stat
from tetris.ui.well.well import Grid, Mark
from tetris.ui.wording import counted

if TYPE_CHECKING:
    from tetris.coach.hints import Adviser
    from tetris.ui.app import App

FAULT_SHOWN_US = 1_500_000
NOTE_HEIGHT = 28  # dp


def tool(app: "App", action: str, label: str, *, lit: bool = False) -> Tool:
    """A button that also names its key."""
    keys = [name for name in app.key_names(action) if "+" not in name]
    return Tool(action, " · ".join([label, *keys[:1]]), lit)


def hint_marks(hint: Hint | None) -> list[Mark]:
    if hint is None:
        return []
    cells, tile = hint.placement.cells, hint.placement.piece
    return [Mark(cells, tile, "ghost"), Mark(cells, tile, colour=WHITE)]


def draw_advice(
    app: "App",
    canvas: Canvas,
    layout: Layout,
    text: str,
    keys: Keys,
    colour: Colour | None = None,
    *,
    y: int | None = None,
) -> None:
    """A line of text at `y`, and some keys. By default, under the place where pieces appear."""
    well, cell = layout.grid
    if y is None:
        y = well.y + 3 * cell // 2 + canvas.dp(6)
    width = max(well.w - cell, canvas.dp(150))
    canvas.text(text, well.centerx, y, 15, colour, bold=True, align="centre", width=width)
    draw_keys(app, canvas, keys, layout.grid, y + canvas.dp(14))


def hint_box(canvas: Canvas, grid: Grid, hint: Hint, active: Placement | None) -> Rect:
    """The highest band of the well that is clear of the piece and of the place that it goes to."""
    well, cell = grid
    height = keys_height(canvas, hint.keys, grid) + canvas.dp(NOTE_HEIGHT if hint.note else 4)
    pieces = [hint.placement, active] if active else [hint.placement]
    taken = [Rect(grid.corner(x, y), (cell, cell)) for each in pieces for x, y in each.cells]
    tops = range(well.y + cell, max(well.y + cell, well.bottom - height) + 1, cell)
    bands = (Rect(well.x, top, well.w, height) for top in tops)
    return min(bands, key=lambda band: len(band.collidelistall(taken)))


def draw_hint(app: "App", canvas: Canvas, layout: Layout, hint: Hint, game: Game) -> None:
    grid = layout.grid
    box = hint_box(canvas, grid, hint, game.active)
    if box.bottom > grid.box.bottom - game.board.stack_height * grid.cell_px:
        canvas.panel(canvas.theme.page, box, 0)
    y = box.y + canvas.dp((NOTE_HEIGHT if hint.note else 4) - 14)
    draw_advice(app, canvas, layout, hint.note, hint.keys, y=y)


class FinesseAddon(Addon):
    """Counts faults and shows the shorter way, while the setting is on."""

    def __init__(self, scene: GameScene) -> None:
        self._scene = scene
        self._tracker: FinesseTracker | None = None
        self._fault: Verdict | None = None
        self._fault_until_us = 0
        self.faults = 0
        self.on_new_game()

    @property
    def _is_on(self) -> bool:
        """A drag is a run of taps, so gestures have no finesse to judge."""
        app = self._scene.app
        by_gestures = app.device == "touch" and app.settings.touch_controls == "gestures"
        return app.settings.live_finesse and not by_gestures

    def on_new_game(self) -> None:
        self._tracker = FinesseTracker(self._scene.game) if self._is_on else None
        self._fault = None

    def on_progress(self, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        app = self._scene.app
        if self._tracker is None or not self._is_on:
            self.on_new_game()
        elif inputs or events:
            for verdict in self._tracker.feed(inputs, events):
                if verdict.faults:
                    self.faults += verdict.faults
                    self._fault, self._fault_until_us = verdict, app.now_us + FAULT_SHOWN_US
                    app.speaker.play(effects.FAULT)
        if self._fault and app.now_us >= self._fault_until_us:
            self._fault = None
            app.redraw()

    def on_command(self, name: str) -> None:
        if name == "hint":  # which is drawn in the same place
            self._fault = None

    def stats(self) -> list[Stat]:
        colour = self._scene.app.canvas.theme.bad if self._fault else None
        return [Stat("FAULTS", str(self.faults), colour)] if self._is_on else []

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        game, fault = self._scene.game, self._fault
        # The advice must not hide a stack that has grown up to it.
        if fault and game.outcome is None and game.board.stack_height < game.rules.height * 2 // 3:
            text = f"{fault.placement.piece}: {counted(fault.faults, 'key')} too many"
            draw_advice(
                self._scene.app, canvas, layout, text, fault.shortest or (), canvas.theme.bad
            )


class HintAddon(Addon):
    """Shows where the bot would put the piece. A game that took a hint sets no record."""

    def __init__(self, scene: GameScene) -> None:
        self._scene = scene
        self._adviser: Adviser | None = None
        self._job: Job[Hint | None] | None = None
        self.hint: Hint | None = None

    def on_new_game(self) -> None:
        self._scene.jobs.cancel(self._job)
        self._job = self.hint = None

    def on_progress(self, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        if any(isinstance(event, Locked | GarbageRose) for event in events):
            self.on_new_game()

    def on_command(self, name: str) -> None:
        scene = self._scene
        if name != "hint" or scene.game.active is None:
            return
        # Imported here, so that a game with no hint never loads the bot's search.
        from tetris.coach.hints import Adviser

        scene.report_progress()
        self.on_new_game()
        if self._adviser is None or self._adviser.rules != scene.game.rules:
            self._adviser = Adviser(scene.game.rules)
        if isinstance(scene, PlayScene):
            scene.run.ranked = False
        self._job = scene.jobs.start(self._adviser.hint(scene.game), self._show)

    def _show(self, hint: Hint | None) -> None:
        self._job, self.hint = None, hint
        if hint is None:
            self._scene.app.toast("There is no move left for this piece.")
        else:
            self._scene.app.host.announce(f"Hint: {spoken(hint.keys)}. {hint.note}")

    def marks(self) -> list[Mark]:
        return hint_marks(self.hint)

    def tools(self) -> list[Tool]:
        return [tool(self._scene.app, "hint", "Hint", lit=bool(self._job or self.hint))]

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        if self.hint:
            draw_hint(self._scene.app, canvas, layout, self.hint, self._scene.game)
