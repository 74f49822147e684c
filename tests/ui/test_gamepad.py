import pytest

from tests.ui.games import playing
from tetris.engine import Button
from tetris.host.signals import Stick


def test_a_stick_has_a_dead_zone_and_does_not_chatter():
    driver = playing()
    x, places = driver.game.active.x, []
    for value in (0.3, 0.45, 0.38, 0.45, 0):
        driver.send(Stick(0, 0, value, driver.host.clock_us))
        places.append(driver.game.active.x - x)
    assert (places, driver.game.buttons_down) == ([0, 1, 1, 1, 1], frozenset())


@pytest.mark.parametrize(("guard", "pieces"), [(True, [1, 1]), (False, [2, 3])])
def test_the_pad_guard_stops_a_bounce_and_a_roll(guard, pieces):
    driver = playing()
    driver.app.change_settings(pad_guard=guard)
    driver.press("Pad:Up", "Pad:Up", pad=0)
    after_bounce = driver.game.totals.pieces
    driver.wait(200)
    driver.hold("Pad:Left", pad=0)
    driver.press("Pad:Up", pad=0)
    assert [after_bounce, driver.game.totals.pieces] == pieces


def test_a_stick_pushed_a_little_below_left_does_not_soft_drop():
    driver = playing()
    driver.send(Stick(0, 0, -0.9, driver.host.clock_us), Stick(0, 1, 0.43, driver.host.clock_us))
    assert driver.game.buttons_down == {Button.LEFT}


def test_a_roll_that_comes_to_rest_on_up_drops():
    driver = playing()
    driver.hold("Pad:Left", pad=0)
    driver.hold("Pad:Up", pad=0)
    driver.release("Pad:Left", pad=0)
    assert driver.game.totals.pieces == 0
    driver.wait(300)
    assert driver.game.totals.pieces == 1
