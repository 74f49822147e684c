"""The first screen. The last mode is already selected, so Enter plays."""

from functools import partial

from pygame import Rect

from tetris import TITLE
from tetris.engine import Piece
from tetris.modes import MODES
from tetris.ui.draw.canvas import Canvas
from tetris.ui.draw.theme import PIECE_COLOURS
from tetris.ui.menu import Menu
from tetris.ui.play.play import resume_game, start_game
from tetris.ui.rows import Row
from tetris.ui.screens.modes import GROUPS, open_group
from tetris.ui.screens.records import RecordsMenu
from tetris.ui.screens.settings import open_settings
from tetris.ui.well.view import draw_piece


class MainMenu(Menu):
    picture_height = 130

    def summary(self) -> str:
        return f"{TITLE} menu"

    def on_show(self) -> None:
        if self.shown_rows and self.shown_rows[0].label != self._play_row().label:
            self.selected = 0
        super().on_show()

    def back(self) -> None:
        self.selected = 0

    def _play_row(self) -> Row:
        app = self.app
        mode = MODES.get(app.settings.last_mode, MODES["marathon"])
        choices = app.profile.choices(mode)
        if mode in app.profile.modes_in_progress():
            go_on = partial(resume_game, app, mode)
            return Row(f"Continue {mode.title}", go_on, "Where you left it.", primary=True)
        play = partial(start_game, app, mode, choices)
        return Row(f"Play {mode.board_title(choices)}", play, mode.description, primary=True)

    def rows(self) -> list[Row]:
        app = self.app
        rows = [self._play_row()]
        for group in GROUPS:
            names = " · ".join(MODES[name].title for name in group.modes)
            colour = PIECE_COLOURS[group.piece]
            rows.append(Row(group.title, partial(open_group, app, group), names, colour=colour))
        rows.append(Row("Records", lambda: app.push(RecordsMenu(app))))
        rows.append(Row("Settings", partial(open_settings, app)))
        if app.host.can_quit:
            rows.append(Row("Quit", app.quit, value=" ".join(app.key_names("quit")[:1])))
        return rows

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        dp = canvas.dp
        x, y = box.centerx, box.centery - dp(18)
        canvas.text(TITLE.upper(), x, y, 54, bold=True, align="centre", width=box.w)
        cell = max(2, min(dp(9), box.w // 32))
        for index, piece in enumerate("ZLOISJT"):
            centre = x + (index - 3) * cell * 9 // 2, y + dp(52)
            draw_piece(canvas, Piece(piece), centre, cell, ground=canvas.theme.page)
