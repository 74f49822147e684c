"""The ways into Versus. Each loads only the screens that it opens."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tetris.bot.levels import LEVELS
from tetris.formats.match import PERSON, MatchReplay
from tetris.modes.catalogue import MODERN
from tetris.saves.matches import Matches
from tetris.saves.run import random_seed
from tetris.ui.input.touch import handling_in_use

if TYPE_CHECKING:
    from tetris.ui.app import App
    from tetris.ui.versus.scene import MatchScene
    from tetris.ui.versus.seats import Seats


def open_versus(app: "App") -> None:
    from tetris.ui.versus.menus import VersusMenu

    app.push(VersusMenu(app))


def start_versus(app: "App", seed: int | None = None) -> None:
    """Plays the level that was last chosen."""
    open_versus(app)
    app.push(new_match(app, last_level(app), seed))


def last_level(app: "App") -> int:
    return min(Matches(app.profile.vault).setup().level, max(LEVELS))


def new_match(
    app: "App", level: int, seed: int | None = None, seats: "Seats | None" = None
) -> "MatchScene":
    """Against a level of the bot, or against PERSON with `seats`."""
    from tetris.ui.versus.duel import Duel
    from tetris.ui.versus.scene import MatchScene

    if level != PERSON:
        Matches(app.profile.vault).change_setup(level=level)
    rules = replace(MODERN, rotation="srs+") if app.settings.srs_plus else MODERN
    dealt = random_seed() if seed is None else seed
    duel = Duel(rules, dealt, handling_in_use(app), (PERSON, level))
    return MatchScene(app, duel, seats, fixed_seed=seed is not None)


def watch_match(app: "App", replay: MatchReplay) -> None:
    from tetris.ui.versus.viewer import MatchViewer

    app.push(MatchViewer(app, replay))


def open_matches(app: "App") -> None:
    from tetris.ui.versus.library import MatchLibrary

    app.push(MatchLibrary(app))
