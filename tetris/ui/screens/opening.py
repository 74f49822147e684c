"""Acts on what comes from outside: flags, the page's address, pasted text and dropped files."""

from typing import TYPE_CHECKING

from tetris.formats.errors import FormatError
from tetris.modes.launch import Launch
from tetris.saves.settings import load_settings
from tetris.saves.transfer import import_all, looks_like_export
from tetris.ui import features
from tetris.ui.wording import counted

if TYPE_CHECKING:
    from tetris.ui.app import App


def follow_launch(app: "App", launch: Launch) -> None:
    from tetris.ui.play.play import resume_game, start_game

    if launch.shared_text:
        open_text(app, launch.shared_text)
    elif launch.screen == "versus":
        features.start_versus(app, launch.seed)
    elif launch.screen == "practice":
        features.open_practice(app)
    elif launch.mode and launch.resume and launch.mode in app.profile.modes_in_progress():
        resume_game(app, launch.mode)
        app.scene.on_interrupt()
    elif launch.mode:
        start_game(app, launch.mode, launch.mode.choices(), launch.seed)


def open_text(app: "App", text: str) -> None:
    (import_save if looks_like_export(text) else features.open_shared)(app, text)


def import_save(app: "App", text: str) -> None:
    try:
        count = import_all(app.profile.vault, text)
    except FormatError as error:
        app.toast(str(error))
        return
    app.profile.settings = load_settings(app.profile.vault)
    app.apply_settings()
    app.restack(app.scenes)
    app.toast(f"Imported {counted(count, 'new item')}.")
