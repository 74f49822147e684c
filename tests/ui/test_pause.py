import pygame

from tests.ui.games import playing
from tetris.host.signals import Change
from tetris.ui.draw.theme import PIECE_COLOURS
from tetris.ui.play.pause import PauseMenu


def test_losing_focus_pauses_hides_the_well_and_leaves_no_key_stuck():
    driver = playing()
    driver.press("Space")
    driver.hold("ArrowRight")
    driver.hold("ArrowDown")
    play = driver.scene
    driver.send(Change("focus_lost"))
    state = play.game.now_us, play.game.active
    assert isinstance(driver.scene, PauseMenu)
    pixels = pygame.image.tobytes(driver.host.screen.surface, "RGB")
    assert not any(bytes(PIECE_COLOURS[piece]) * 8 in pixels for piece in "OTSZJL")
    driver.host.tones.clear()
    driver.wait(30_000, frame_us=30_000_000)
    driver.press("KeyP")
    driver.wait(1100)
    assert (play.game.now_us, play.game.active, play.game.buttons_down) == (*state, frozenset())
    assert len(driver.host.tones) < 8
    driver.wait(200)
    driver.press("ArrowRight")
    assert play.game.active.x == state[1].x + 1


def test_a_direction_held_through_the_resume_countdown_works_but_a_drop_does_not_fire():
    driver = playing()
    driver.press("Escape", "Escape")
    driver.hold("ArrowLeft")
    driver.hold("Space")
    driver.wait(1800)
    assert (driver.game.active.x, driver.game.totals.pieces) == (0, 0)


def test_a_machine_that_slept_loses_no_game():
    driver = playing("marathon")
    driver.wait(600_000, frame_us=600_000_000)
    assert driver.game.totals.pieces == 0


def test_the_click_that_brings_the_focus_back_ends_no_game():
    driver = playing("marathon")
    driver.send(Change("focus_lost"))
    pause = driver.scene
    driver.tap(*pause.boxes[driver.row("Restart")].center, touch=False)
    assert driver.scene is pause
