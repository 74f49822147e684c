"""Long work on a replay, done between frames so that it never freezes the game."""

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING

from pygame import Rect

from tetris.formats import FormatError
from tetris.formats.playback import Playable
from tetris.host.signals import Pointer
from tetris.ui.draw.canvas import Canvas
from tetris.ui.input.buttons import TARGET, Buttons, Tool
from tetris.ui.input.router import Action
from tetris.ui.jobs import Job
from tetris.ui.scene import Scene

if TYPE_CHECKING:
    from tetris.ui.app import App

# Work that is over sooner would only make its bar flash.
UNSEEN_US = 250_000


class Loading:
    """Work with a bar. It closes its scene, with the reason, if the replay is past a limit."""

    def __init__(
        self, scene: Scene, label: str, shares_done: Iterator[float], on_done: Callable[[], object]
    ) -> None:
        self._app = scene.app
        self._label = label
        self._done = 0.0
        scene.jobs.start(self._work(shares_done, on_done))

    def _work(self, shares_done: Iterator[float], on_done: Callable[[], object]) -> Job[None]:
        try:
            for done in shares_done:
                self._done = done
                yield
        except FormatError as error:
            self._app.pop()
            self._app.toast(str(error))
        else:
            on_done()

    def draw(self, canvas: Canvas, box: Rect) -> None:
        bar = Rect(0, 0, min(box.w, canvas.dp(220)), canvas.dp(4))
        bar.center = box.center
        canvas.text(self._label, box.centerx, bar.y - canvas.dp(20), 14, align="centre")
        canvas.fill(canvas.theme.frame, bar)
        canvas.fill(canvas.theme.accent, (bar.x, bar.y, round(bar.w * self._done), bar.h))


def play_through(scene: Scene, playable: Playable, on_ready: Callable[[], object]) -> Loading:
    return Loading(scene, "Playing it through", playable.index(), on_ready)


class Waiting(Scene):
    """Stands in for the scene on top until a text is written, or the player gives up."""

    def __init__(
        self,
        app: "App",
        label: str,
        writing: Generator[float, None, str],
        on_text: Callable[[str], object],
    ) -> None:
        super().__init__(app)
        self.buttons = Buttons()
        self._behind = app.scene
        self._shown_from_us = app.now_us + UNSEEN_US
        self._loading = Loading(self, label, self._write(writing, on_text), app.pop)

    def _write(
        self, writing: Generator[float, None, str], on_text: Callable[[str], object]
    ) -> Iterator[float]:
        on_text((yield from writing))

    def on_action(self, action: Action) -> None:
        if action.down and action.name == "back":
            self.app.pop()

    def on_pointer(self, pointer: Pointer) -> None:
        for action in self.buttons.feed(pointer) or ():
            self.on_action(action)

    def update(self, now_us: int) -> bool:
        return now_us >= self._shown_from_us

    def draw(self, canvas: Canvas) -> None:
        if self.app.now_us < self._shown_from_us:
            self._behind.draw(canvas)
            return
        self._loading.draw(canvas, canvas.area)
        button = Rect(0, 0, canvas.dp(120), canvas.dp(TARGET))
        button.midtop = canvas.area.centerx, canvas.area.centery + canvas.dp(24)
        self.buttons.draw(canvas, Tool("back", "Cancel"), button)
