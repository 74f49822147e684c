"""Watching a replay."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from tetris.engine import Game
from tetris.formats import Replay, fumen
from tetris.formats.playback import Playback
from tetris.host.signals import Pointer
from tetris.ui.draw.canvas import Canvas
from tetris.ui.input.bindings import Bindings
from tetris.ui.input.buttons import TARGET, Buttons, Tool
from tetris.ui.input.router import Action
from tetris.ui.menu import ListMenu
from tetris.ui.play.game_scene import LONGEST_FRAME_US
from tetris.ui.practice.entry import open_practice
from tetris.ui.replays.challenge import beat, play_from_here
from tetris.ui.replays.gauges import Timeline, draw_keys
from tetris.ui.replays.labels import title_of
from tetris.ui.replays.loading import Loading
from tetris.ui.replays.sharing import copy_fumen, share, sharing_rows
from tetris.ui.rows import Row
from tetris.ui.scene import Scene
from tetris.ui.well.effects import Effects
from tetris.ui.well.view import GameView

if TYPE_CHECKING:
    from tetris.ui.app import App

SPEEDS = {0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×", 8: "8×"}
FASTEST_WITH_SOUND = 2
SKIP_US = 5_000_000
LEAD_IN_US = 500_000
# In dp.
PANEL_WIDTH = 330
KEYS_HEIGHT = 28

_KEYS = {
    code: action
    for action, codes in {
        "pause": "Space Pad:A",
        "more": "Enter NumpadEnter Pad:Start",
        "take_over": "KeyT Pad:X",
        "practise": "KeyE Pad:Y",
        "skip_back": "PageUp Comma Pad:LB",
        "skip_on": "PageDown Period Pad:RB",
        "restart": "Home",
        "end": "End",
    }.items()
    for code in codes.split()
}
_LEGEND = {
    "Play, pause": ("pause",),
    "Step a piece": ("left", "right"),
    "Speed": ("up", "down"),
    "Skip 5 s": ("skip_back", "skip_on"),
    "Play from here": ("take_over",),
    "Practise": ("practise",),
    "More": ("more",),
}


def review_rows(app: "App", replay: Replay) -> list[Row]:
    return []


class Viewer(Scene):
    repeating = ("left", "right", "skip_back", "skip_on")

    def __init__(self, app: "App", playback: Playback, title: str = "") -> None:
        super().__init__(app)
        self.playback = playback
        self.title = title or title_of(playback.replay)
        self.speed: float = 1
        self.is_paused = False
        self.buttons = Buttons()
        self.timeline = Timeline(playback)
        self._view = GameView()
        self._scrubber: int | None = None
        self._last_us = app.now_us
        self._loading = Loading(self, playback, self._cue)
        if playback.is_indexed:
            self._cue()

    @property
    def game(self) -> Game:
        return self.playback.game

    def _cue(self) -> None:
        self.playback.seek(-LEAD_IN_US)

    def bindings(self, pad: int | None) -> Bindings:
        return {**_KEYS, **self.app.keymap.menu, **_KEYS}

    def on_show(self) -> None:
        self._last_us = self.app.now_us
        self.app.host.announce(f"Replay of {self.title}. Space pauses, and Enter has more.")

    def on_hide(self) -> None:
        self.is_paused, self._scrubber = True, None
        self.buttons.forget()

    def on_interrupt(self) -> None:
        self.on_hide()

    def on_action(self, action: Action) -> None:
        if action.down and action.name == "back":
            self.app.pop()
        # Safari lets a page copy only as the finger lifts.
        elif self.playback.is_indexed and action.down != (action.name == "share"):
            self._commands().get(action.name, lambda: None)()

    def _commands(self) -> dict[str, Callable[[], object]]:
        app, playback, now_us = self.app, self.playback, self.game.now_us
        return {
            "pause": self._toggle,
            "left": partial(self._step, -1),
            "right": partial(self._step, 1),
            "up": partial(self._change_speed, 1),
            "down": partial(self._change_speed, -1),
            "skip_back": partial(self._seek, max(0, now_us - SKIP_US)),
            "skip_on": partial(self._seek, now_us + SKIP_US),
            "restart": partial(self._seek, 0),
            "end": partial(self._seek, playback.end.at_us),
            "take_over": partial(play_from_here, app, playback),
            "practise": self._practise,
            "share": partial(share, app, playback.replay),
            "more": lambda: app.push(ListMenu(app, self.title, self._more_rows)),
        }

    def _more_rows(self) -> list[Row]:
        app, playback, game = self.app, self.playback, self.game
        copy = partial(copy_fumen, app, lambda: [fumen.page_of(game.position(), game.rules.width)])
        return [
            Row("Play from here", partial(play_from_here, app, playback), primary=True),
            Row("Practise this position", self._practise),
            Row("Beat this", partial(beat, app, playback)),
            *review_rows(app, playback.replay),
            *sharing_rows(app, playback.replay),
            Row("Copy the position as a fumen", copy),
        ]

    def _practise(self) -> None:
        open_practice(self.app, self.game.position(whole_bag=True), self.game.rules)

    def _toggle(self) -> None:
        if self.playback.at_end:
            self._seek(0)
            self.is_paused = True
        self.is_paused = not self.is_paused
        self.app.host.announce("Paused" if self.is_paused else "Playing")

    def _step(self, pieces: int) -> None:
        self.is_paused = True
        self.playback.step(pieces)
        self._view.effects = Effects()
        active = self.game.active
        self.app.host.announce(
            f"Piece {self.game.totals.pieces + 1}, {active.piece}" if active else "The end"
        )

    def _seek(self, to_us: int) -> None:
        self.playback.seek(to_us)
        self._view.effects = Effects()

    def _change_speed(self, step: int) -> None:
        speeds = list(SPEEDS)
        self.speed = speeds[max(0, min(len(speeds) - 1, speeds.index(self.speed) + step))]
        self.app.host.announce(f"Speed {SPEEDS[self.speed]}")

    def on_wheel(self, notches_down: float) -> None:
        if self.playback.is_indexed and round(notches_down):
            self._step(round(notches_down))

    def on_pointer(self, pointer: Pointer) -> None:
        if pointer.phase == "down" and self.timeline.box.collidepoint(pointer.position):
            self._scrubber = pointer.id
        if pointer.id == self._scrubber:
            if pointer.phase != "cancel":
                self._seek(self.timeline.time_at(pointer.x))
            if pointer.phase in ("up", "cancel"):
                self._scrubber = None
        else:
            for action in self.buttons.feed(pointer) or ():
                self.on_action(action)

    def update(self, now_us: int) -> bool:
        passed_us, self._last_us = now_us - self._last_us, now_us
        playback = self.playback
        is_still = self.is_paused or self._scrubber is not None or passed_us > LONGEST_FRAME_US
        if is_still or not playback.is_indexed or playback.at_end:
            return self._view.effects.is_busy(now_us)
        events = playback.advance(self.game.now_us + round(passed_us * self.speed))
        self._view.hear(events, self.game, now_us)
        if self.speed <= FASTEST_WITH_SOUND:
            self.app.speaker.hear(events, self.game.rules.width)
        return True

    def draw(self, canvas: Canvas) -> None:
        dp, area, row = canvas.dp, canvas.area, canvas.dp(TARGET)
        self.buttons.places = {}
        if not self.playback.is_indexed:
            self._loading.draw(canvas, area)
        else:
            stage = self._draw_beside(canvas) if canvas.is_wide else self._draw_below(canvas)
            self._view.draw(canvas, stage, self.game, self.app.now_us)
        corner = Rect(area.right - row - dp(4), area.y + dp(4), row, row)
        self.buttons.draw(canvas, Tool("back", "×"), corner)

    def _draw_below(self, canvas: Canvas) -> Rect:
        """Draws the controls of a narrow screen, and returns what is left for the game."""
        dp, area, row = canvas.dp, canvas.area, canvas.dp(TARGET)
        box = Rect(0, 0, min(area.w - dp(8), dp(480)), row)
        box.midbottom = area.centerx, area.bottom - dp(4)
        take_over = Rect(box.x, box.y, box.w // 2, row)
        self.buttons.draw(canvas, Tool("take_over", "Play from here"), take_over)
        others = [Tool("share", "Share"), Tool("more", "More")]
        self.buttons.draw_row(canvas, others, take_over.move(take_over.w, 0))
        self._draw_transport(canvas, box.move(0, -row))
        self.timeline.draw(canvas, box.move(0, -2 * row))
        keys = Rect(box.x, box.y - 2 * row - dp(KEYS_HEIGHT), box.w, dp(KEYS_HEIGHT))
        draw_keys(canvas, keys, self.game.rules, self.game.buttons_down)
        return Rect(area.x, area.y, area.w, keys.y - area.y)

    def _draw_beside(self, canvas: Canvas) -> Rect:
        """As `_draw_below`, for a wide screen. A tall one has its timeline along the foot."""
        dp, row = canvas.dp, canvas.dp(TARGET)
        area = canvas.area.inflate(-max(dp(16), canvas.area.w - dp(1040)), 0)
        is_tall = area.h >= dp(600)
        if is_tall:
            area.h -= row + dp(8)
            self.timeline.draw(canvas, Rect(area.x, area.bottom, area.w, row))
        width = min(dp(PANEL_WIDTH), area.w // 2)
        top = max(area.y + dp(4), area.centery - dp(240 if is_tall else 160))
        box = Rect(area.right - width, top, width, row)
        canvas.text(self.title, box.x + dp(4), box.centery, 20, bold=True, width=width - row)
        keys = Rect(box.x, box.bottom + dp(8), width, dp(KEYS_HEIGHT))
        draw_keys(canvas, keys, self.game.rules, self.game.buttons_down)
        box.y = keys.bottom + dp(10)
        if not is_tall:
            self.timeline.draw(canvas, box)
            box = box.move(0, row + dp(4))
        self._draw_transport(canvas, box)
        for tools in (
            [Tool("take_over", "Play from here"), Tool("practise", "Practise")],
            [Tool("share", "Share"), Tool("more", "More")],
        ):
            box = box.move(0, row)
            self.buttons.draw_row(canvas, tools, box)
        if is_tall:
            self._draw_legend(canvas, box.move(0, row + dp(26)).inflate(-dp(12), 0))
        return Rect(area.x, area.y, area.w - width - dp(8), area.h)

    def _draw_transport(self, canvas: Canvas, box: Rect) -> None:
        is_running = not (self.is_paused or self.playback.at_end)
        width = box.w // 6
        tools = [Tool("left"), Tool("pause", "" if is_running else "Play", True), Tool("right")]
        for index, tool in (*enumerate(tools), (3, Tool("down", "−")), (5, Tool("up", "+"))):
            self.buttons.draw(canvas, tool, Rect(box.x + index * width, box.y, width, box.h))
        x = box.x + width * 9 // 2
        canvas.text(SPEEDS[self.speed], x, box.centery, 16, bold=True, align="centre")

    def _draw_legend(self, canvas: Canvas, box: Rect) -> None:
        for index, (label, actions) in enumerate(_LEGEND.items()):
            if keys := [name for action in actions for name in self.app.key_names(action)[:1]]:
                y = box.y + canvas.dp(24 * index)
                canvas.text(label, box.x, y, 13, canvas.theme.label)
                canvas.text("  ".join(keys), box.right, y, 13, align="right")
