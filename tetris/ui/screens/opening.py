"""Acts on what comes from outside: flags, the page's address, pasted text and dropped files."""

from typing import TYPE_CHECKING

from tetris.formats.errors import FormatError
from tetris.modes import MODES, Mode
from tetris.modes.launch import Launch, LaunchError, launch_in
from tetris.saves.settings import load_settings
from tetris.saves.transfer import import_all, looks_like_export
from tetris.ui import features

if TYPE_CHECKING:
    from tetris.ui.app import App


def follow_launch(app: "App", launch: Launch) -> None:
    if launch.shared_text:
        open_text(app, launch.shared_text)
    elif launch.screen == "versus":
        features.start_versus(app, launch.seed)
    elif launch.screen == "practice":
        features.open_practice(app)
    elif launch.mode:
        _launch_mode(app, launch.mode, launch)


def _launch_mode(app: "App", mode: Mode, launch: Launch) -> None:
    """An unfinished game is never ended by an address or a flag: it comes back, paused."""
    profile = app.profile
    if launch.resume:  # the player may have moved on since the address was opened
        mode = MODES.get(app.settings.last_mode, mode)
    is_wanted = launch.seed is None
    if launch.resume and not is_wanted:
        # A seeded game that ran beside an unfinished one has no save: it starts again.
        is_wanted = not (mode is launch.mode and profile.has_unseeded_game(mode))
    if mode in profile.modes_in_progress() and is_wanted:
        features.resume_game(app, mode)
        if mode.name != "zen":
            app.scene.on_interrupt()
    elif mode is launch.mode:
        # A seed means the same game to everyone, whatever options they last picked.
        shared = launch.seed is not None and mode.name != "custom"
        choices = mode.choices() if shared else profile.choices(mode)
        features.start_game(app, mode, choices, launch.seed)


def open_text(app: "App", text: str) -> None:
    try:
        launch = launch_in(text)
    except LaunchError as error:
        app.toast(str(error))
        return
    if looks_like_export(text):
        import_save(app, text)
    elif launch:
        app.restack(app.scenes[:1])
        follow_launch(app, launch)
    else:
        features.open_shared(app, text)


def import_save(app: "App", text: str) -> None:
    try:
        keys = import_all(app.profile.vault, text)
    except FormatError as error:
        app.toast(str(error))
        return
    app.profile.settings = load_settings(app.profile.vault)
    app.apply_settings()
    app.restack(app.scenes)
    if not all(map(app.profile.vault.is_stored, keys)):
        app.toast("Imported, but it cannot be saved here: it lasts until the game closes.")
    else:
        app.toast("Imported its records and settings." if keys else "That file holds nothing new.")
