"""Playing a replay through once, between frames, so that a long one never freezes the game."""

from collections.abc import Callable

from pygame import Rect

from tetris.formats import FormatError
from tetris.formats.playback import Playable
from tetris.ui.draw.canvas import Canvas
from tetris.ui.jobs import Job
from tetris.ui.scene import Scene


class Loading:
    """Closes the scene, with the reason, if the replay is past the limits."""

    def __init__(self, scene: Scene, playable: Playable, on_ready: Callable[[], object]) -> None:
        self._scene = scene
        self._done = 0.0
        self.is_done = playable.is_indexed
        if not self.is_done:
            scene.jobs.start(self._index(playable, on_ready))

    def _index(self, playable: Playable, on_ready: Callable[[], object]) -> Job[None]:
        app = self._scene.app
        try:
            for done in playable.index():
                self._done = done
                app.redraw()
                yield
        except FormatError as error:
            app.pop()
            app.toast(str(error))
        else:
            self.is_done = True
            on_ready()

    def draw(self, canvas: Canvas, box: Rect) -> None:
        bar = Rect(0, 0, min(box.w, canvas.dp(220)), canvas.dp(4))
        bar.center = box.center
        canvas.text("Playing it through", box.centerx, bar.y - canvas.dp(20), 14, align="centre")
        canvas.fill(canvas.theme.frame, bar)
        canvas.fill(canvas.theme.accent, (bar.x, bar.y, round(bar.w * self._done), bar.h))
