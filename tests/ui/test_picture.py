import pygame
import pytest

from tests.ui.games import colour_at, playing, top_out
from tetris.modes import MODES
from tetris.ui.draw import sprites
from tetris.ui.draw.compositor import Compositor
from tetris.ui.draw.theme import Theme
from tetris.ui.well.tiles import Skin, tile_sprite


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("size", [(1280, 720), (390, 844), (844, 390), (320, 320)])
def test_every_mode_fits_the_screen_and_shows_its_piece(mode, size):
    driver = playing(mode, size=size)
    layout, screen = driver.scene.layout, pygame.Rect(0, 0, *size)
    assert all(
        screen.contains(box) for box in (layout.grid.box, layout.hold, layout.previews) if box
    )
    assert colour_at(driver, driver.game.active.cells[0]) != Theme().well


def test_play_loads_no_font_after_its_first_seconds():
    driver = playing()
    for _ in range(5):
        driver.press("Space")
    loads = sprites.font.cache_info().misses
    for _ in range(60):
        driver.press("ArrowLeft", "Space")
        driver.wait(500, frame_us=100_000)
    assert sprites.font.cache_info().misses == loads


@pytest.mark.parametrize("ratio", [1, 3])
def test_repainting_only_the_changes_gives_the_same_picture(monkeypatch, ratio):
    paint, frames = Compositor.paint, []

    def check(self, listed, covered):
        changed, whole = paint(self, listed, covered), driver.host.screen.surface.copy()
        paint(Compositor(whole, Theme().page), listed)
        frames.append(whole.get_buffer().raw == driver.host.screen.surface.get_buffer().raw)
        return changed

    driver = playing("dig", size=(390, 600), ratio=ratio)
    monkeypatch.setattr(Compositor, "paint", check)
    driver.press(*["ArrowLeft", "KeyX", "KeyC", "Space"] * 4, "KeyP", "ArrowDown", "KeyP")
    top_out(driver)
    assert set(frames) == {True}


def test_patterns_tell_the_pieces_apart_without_colour():
    def pattern(piece):
        marked = tile_sprite(Skin("srs", 27, Theme(patterns=True)), piece)
        plain = tile_sprite(Skin("srs", 27, Theme()), piece)
        cells = [(x, y) for x in range(27) for y in range(27)]
        return frozenset(cell for cell in cells if marked.get_at(cell) != plain.get_at(cell))

    assert len({pattern(piece) for piece in "IOTSZJLX"}) == 8


@pytest.mark.parametrize(("motion", "dip_px"), [("full", 3), ("reduced", 0)])
def test_the_well_dips_unless_motion_is_reduced(motion, dip_px):
    driver = playing()
    driver.app.change_settings(motion=motion)
    driver.press("Space")
    driver.wait(16)
    grid = driver.scene.layout.grid
    dipped = driver.scene.view.effects.dipped(driver.app.canvas, grid, driver.app.now_us)
    assert dipped.box.y - grid.box.y == dip_px
