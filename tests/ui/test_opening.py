"""Addresses that start a game, pasted or given at the start."""

import pytest

from tests.formats.games import stored
from tests.ui.driver import Driver
from tetris.formats import encode
from tetris.host.signals import Change, Pasted


def drop_pieces(driver, count):
    driver.wait(2500)
    driver.press(*["Space"] * count)


@pytest.mark.parametrize("around", ["{}", "Beat this: <{}>.", "{}&utm_source=chat\r\n", "{}#"])
def test_a_pasted_address_starts_the_game_that_it_names(around):
    driver = Driver()
    driver.send(Pasted(around.format("https://example.org/play/?mode=sprint&seed=115")))
    assert (driver.scene.run.mode.name, driver.game.seed) == ("sprint", 115)


def test_a_pasted_address_with_a_wrong_mode_names_it():
    driver = Driver()
    driver.send(Pasted("https://example.org/play/?mode=sprnt"))
    assert "no mode 'sprnt'" in driver.toasts
    assert len(driver.app.scenes) == 1


def test_a_replay_in_an_address_comes_before_its_mode():
    driver = Driver()
    driver.send(Pasted(f"https://example.org/?mode=zen#{encode(stored('sprint'))}"))
    assert type(driver.scene).__name__ == "Offer"


def test_zen_does_not_go_on_from_the_well_of_a_seeded_sitting():
    seeded = Driver("zen", 5)
    drop_pieces(seeded, 3)
    seeded.send(Change("quit"))
    assert Driver("zen", storage=seeded.storage).game.board.rows() == ()


def test_a_seeded_game_leaves_an_unfinished_one_as_it_is_and_unplayed(monkeypatch):
    own = Driver("marathon")
    drop_pieces(own, 3)
    own.send(Change("quit"))
    saved = own.storage.texts["progress/marathon"]
    monkeypatch.setattr("tetris.saves.profile.parse_run", lambda data: pytest.fail("played"))
    seeded = Driver("marathon", 5, storage=own.storage)
    drop_pieces(seeded, 1)
    seeded.send(Change("quit"))
    assert own.storage.texts["progress/marathon"] == saved
