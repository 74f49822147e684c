"""The pause menu, over a well that shows nothing."""

from typing import TYPE_CHECKING

from pygame import Rect

from tetris.ui.draw.canvas import Canvas
from tetris.ui.input.router import Action
from tetris.ui.menu import Menu
from tetris.ui.rows import Row
from tetris.ui.screens.settings import open_settings

if TYPE_CHECKING:
    from tetris.ui.app import App
    from tetris.ui.play.game_scene import GameScene
    from tetris.ui.play.play import PlayScene


class CardMenu(Menu):
    """A menu on a card in front of a game. The pause key closes it."""

    title = "Paused"
    column_width = 320
    fills_phone = False

    def __init__(self, app: "App", behind: "GameScene") -> None:
        super().__init__(app)
        self._behind = behind

    def on_action(self, action: Action) -> None:
        super().on_action(action._replace(name="back") if action.name == "pause" else action)

    def draw_ground(self, canvas: Canvas, block: Rect) -> None:
        self._behind.draw(canvas, hidden=True)
        card = block.inflate(canvas.dp(24), canvas.dp(8)).move(0, canvas.dp(2))
        canvas.panel(canvas.theme.frame, card.inflate(canvas.dp(2), canvas.dp(2)), 15)
        canvas.panel(canvas.theme.page, card, 14)


class PauseMenu(CardMenu):
    def __init__(self, app: "App", play: "PlayScene") -> None:
        super().__init__(app, play)
        self._play = play

    def rows(self) -> list[Row]:
        app, play = self.app, self._play
        leave = "Leave" if play.run.borrowed else "Save and leave"
        return [
            Row("Resume", app.pop, primary=True),
            Row("Restart", play.restart, value=" ".join(app.key_names("restart")[:1])),
            Row("Settings", lambda: open_settings(app)),
            Row("Practise from here", play.practise, value="No record" * play.run.ranked),
            Row("End game", play.show_results),
            Row(leave, play.leave),
        ]

    def on_action(self, action: Action) -> None:
        if action.down and action.name == "restart":
            self._play.restart()
        else:
            super().on_action(action)
