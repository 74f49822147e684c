"""How the rest of the game reaches the drills. Each loads only when it is opened."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tetris.ui.draw.theme import PIECE_COLOURS
from tetris.ui.drills.addons import FinesseAddon, HintAddon
from tetris.ui.play.game_scene import Addon, GameScene
from tetris.ui.rows import Row

if TYPE_CHECKING:
    from tetris.formats.fumen import Page
    from tetris.ui.app import App


def finesse_addon(scene: GameScene) -> Addon:
    """It does nothing while the setting is off."""
    return FinesseAddon(scene)


def hint_addon(scene: GameScene) -> Addon:
    return HintAddon(scene)


def open_opener(app: "App", pages: "Sequence[Page]") -> None:
    """Drills a fumen as an opener, or says why it is none."""
    from tetris.ui.drills.menus import OpenerMenu

    menu = OpenerMenu(app)
    app.push(menu)
    menu.open_pages(pages)


def _open(app: "App", drill: str) -> None:
    from tetris.ui.drills.menus import SCREENS

    app.push(SCREENS[drill](app))


def drill_rows(app: "App") -> list[Row]:
    from tetris.coach.progress import Progress
    from tetris.ui.review.entry import mistake_count, open_mistakes

    solved = Progress(app.profile.vault).count_solved("puzzle.")
    return [
        Row(
            "Your mistakes",
            lambda: open_mistakes(app),
            "From your reviews, until you get them right.",
            mistake_count(app),
            colour=PIECE_COLOURS["Z"],
        ),
        Row(
            "Puzzles",
            lambda: _open(app, "puzzles"),
            "Forty, from a first tuck to T-spin triples.",
            f"{solved} solved" if solved else "",
            colour=PIECE_COLOURS["T"],
        ),
        Row(
            "Finesse",
            lambda: _open(app, "finesse"),
            "The fewest keys to every place.",
            colour=PIECE_COLOURS["S"],
        ),
        Row(
            "Openers",
            lambda: _open(app, "openers"),
            "Six classics, or any fumen, with a guide that fades.",
            colour=PIECE_COLOURS["J"],
        ),
        Row(
            "Perfect clears",
            lambda: _open(app, "perfect_clears"),
            "Empty the well, with a solver at your side.",
            colour=PIECE_COLOURS["O"],
        ),
    ]
