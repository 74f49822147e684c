"""The ways into replays from the rest of the game."""

from functools import partial
from typing import TYPE_CHECKING

from tetris.formats import FormatError, Replay, read_replay
from tetris.formats.match import MatchReplay
from tetris.formats.pasted import read_shared
from tetris.formats.playback import Playback
from tetris.ui.practice import entry as practice
from tetris.ui.practice.positions import is_position
from tetris.ui.replays.ghost import Ghost
from tetris.ui.replays.library import Library
from tetris.ui.replays.offer import LinkPage, Offer
from tetris.ui.replays.sharing import share
from tetris.ui.replays.viewer import Viewer
from tetris.ui.versus.entry import watch_match

if TYPE_CHECKING:
    from tetris.ui.app import App
    from tetris.ui.play.game_scene import Addon
    from tetris.ui.play.play import PlayScene

__all__ = ["ghost_addon", "open_library", "open_shared", "share", "watch"]


def open_shared(app: "App", text: str, *, own: bool = False) -> None:
    """Opens a link, a code or a fumen, or says what is wrong with it."""
    try:
        shared = read_shared(text)
    except FormatError as error:
        app.toast(str(error))
        return
    show = app.replace if isinstance(app.scene, LinkPage) else app.push
    if isinstance(shared, MatchReplay):
        watch_match(app, shared)
    elif not isinstance(shared, Replay):
        practice.open_pages(app, shared)
    elif is_position(shared):
        practice.open_practice(app, shared.start, shared.rules)
    else:
        show(Offer(app, shared, own=own))


def open_library(app: "App") -> None:
    app.push(Library(app, partial(open_shared, app), partial(open_shared, app, own=True)))


def watch(app: "App", replay: Replay) -> None:
    """Plays one of the player's own games."""
    app.push(Viewer(app, Playback(replay), own=True))


def ghost_addon(scene: "PlayScene") -> "Addon | None":
    """The player's best Sprint, if they have asked to race it."""
    app, run, best = scene.app, scene.run, scene.best
    if not (app.settings.race_ghost and run.mode.name == "sprint" and best) or run.borrowed:
        return None
    kept = app.profile.records.kept(best.record.id)
    try:
        return kept and Ghost(scene, read_replay(kept.code), "BEST")
    except FormatError as error:
        app.toast(f"Your best run cannot be raced. {error}")
        return None
