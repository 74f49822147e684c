"""The ways from the menus into replays, practice, versus and the coach.

Each imports its part when it is first used, so that none of them delays the first frame.
"""

from typing import TYPE_CHECKING

from tetris.engine import Game
from tetris.formats import Replay
from tetris.ui.menu import ListMenu
from tetris.ui.rows import Row

if TYPE_CHECKING:
    from tetris.ui.app import App
    from tetris.ui.play.game_scene import Addon
    from tetris.ui.play.play import PlayScene


def open_shared(app: "App", text: str, *, own: bool = False) -> None:
    from tetris.ui.replays import entry

    entry.open_shared(app, text, own=own)


def open_library(app: "App") -> None:
    from tetris.ui.replays import entry

    entry.open_library(app)


def watch(app: "App", replay: Replay) -> None:
    from tetris.ui.replays import entry

    entry.watch(app, replay)


def share(app: "App", replay: Replay) -> None:
    from tetris.ui.replays import entry

    entry.share(app, replay)


def open_practice(app: "App", game: Game | None = None) -> None:
    from tetris.ui.practice import entry

    if game is None:
        entry.open_practice(app)
    else:
        entry.open_practice(app, game.position(), game.rules)


def open_training(app: "App") -> None:
    from tetris.ui.drills import entry

    detail = "A free board, with undo, painting and fumen."
    practice = Row("Practice", lambda: open_practice(app), detail, primary=True)
    app.push(ListMenu(app, "Train", lambda: [practice, *entry.drill_rows(app)]))


def open_versus(app: "App") -> None:
    from tetris.ui.versus import entry

    entry.open_versus(app)


def start_versus(app: "App", seed: int | None) -> None:
    from tetris.ui.versus import entry

    entry.start_versus(app, seed)


def addons_for(scene: "PlayScene") -> "list[Addon]":
    from tetris.ui.drills.entry import finesse_addon, hint_addon

    mode, addons = scene.run.mode.name, [finesse_addon(scene)]
    if mode == "zen":
        addons.append(hint_addon(scene))
    if mode == "sprint" and scene.app.settings.race_ghost:
        from tetris.ui.replays.entry import ghost_addon

        addons += filter(None, [ghost_addon(scene)])
    return addons
