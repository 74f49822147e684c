"""The controls of the device in use, shown in the well during a first game."""

from typing import TYPE_CHECKING

from pygame import Rect

from tetris.engine import Game, Rules
from tetris.ui.draw.canvas import Canvas
from tetris.ui.well.well import Grid, Mark, draw_mark

if TYPE_CHECKING:
    from tetris.ui.app import App


def controls(app: "App", rules: Rules) -> list[tuple[str, str]]:
    """What to do, and what it does."""
    if app.device == "touch":
        if app.settings.touch_controls != "gestures":
            return []
        gestures = [
            ("Drag", "Move"),
            ("Tap a side", "Rotate"),
            ("Pull down", "Soft drop"),
            ("Flick down", "Drop"),
        ]
        return gestures + [("Swipe up", "Hold")] * rules.hold
    bindings = app.keymap.for_game(rules.rotation)

    def keys(action: str, most: int = 1) -> str:
        return " or ".join(app.key_names(action, bindings)[:most])

    lines = [
        (f"{keys('left')} {keys('right')}".strip(), "Move", True),
        (keys("cw", 2), "Rotate right", True),
        (keys("ccw", 1 if rules.timing != "tutorial" else 2), "Rotate left", True),
        (keys("half_turn"), "Rotate 180", rules.half_turn),
        (keys("soft_drop"), "Soft drop", True),
        (keys("hard_drop"), "Drop", rules.hard_drop),
        (keys("hold"), "Hold", rules.hold),
        (keys("pause"), "Pause", True),
        (keys("restart"), "Restart", True),
    ]
    return [(names, label) for names, label, allowed in lines if names and allowed]


def draw_controls(canvas: Canvas, lines: list[tuple[str, str]], grid: Grid, game: Game) -> None:
    theme, well = canvas.theme, grid.box
    size = max(11, min(15, well.w / canvas.scale / 17))
    step, gap, half = canvas.dp(size * 1.7), canvas.dp(6), canvas.dp(size * 7)
    card = Rect(0, 0, 2 * half, step * len(lines) + 2 * gap)
    card.midtop = well.centerx, min(well.y + well.h // 3, canvas.area.bottom - card.h)
    if lines:
        canvas.panel(theme.panel, card)
    y = card.y + gap + step // 2
    for keys, label in lines:
        canvas.text(keys, well.centerx - gap, y, size, bold=True, align="right", width=half - gap)
        canvas.text(label, well.centerx + gap, y, size, theme.label, width=half - gap)
        y += step
    if active := game.active:  # the card must not hide the piece
        mark = Mark(active.cells, game.tile(active.piece), "solid")
        draw_mark(canvas, grid, mark, game.rules.rotation)
