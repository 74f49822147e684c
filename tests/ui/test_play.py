import pygame
import pytest

from tests.ui.driver import Driver, MemoryStorage
from tetris.engine import Button
from tetris.host.signals import Change, Stick
from tetris.modes import MODES
from tetris.saves.profile import Profile
from tetris.saves.records import Record
from tetris.ui.draw import sprites
from tetris.ui.draw.compositor import Compositor
from tetris.ui.draw.theme import PIECE_COLOURS, Theme, rgb
from tetris.ui.play.pause import PauseMenu
from tetris.ui.play.play import PlayScene
from tetris.ui.play.results import ResultsMenu
from tetris.ui.sound import music
from tetris.ui.well.tiles import Skin, tile_sprite


def playing(mode="zen", seed=1, **options):
    driver = Driver(mode, seed, **options)
    driver.wait(driver.game.rules.countdown_us // 1000 + 20)
    return driver


def top_out(driver):
    while not driver.game.outcome:
        driver.press("Space")
    driver.wait(1000)


def colour_at(driver, cell):
    grid = driver.scene.layout.grid
    x, y = grid.corner(*cell)
    return driver.host.screen.surface.get_at((x + grid.cell_px // 2, y + grid.cell_px // 2))[:3]


def test_enter_plays_marathon_to_its_results_and_r_plays_again():
    driver = Driver()
    driver.press("Enter")
    driver.wait(1900)
    top_out(driver)
    assert isinstance(driver.scene, ResultsMenu)
    assert "Game over" in driver.host.announced[-1]
    driver.press("Space")
    assert isinstance(driver.scene, ResultsMenu)
    driver.wait(400)
    driver.press("KeyR")
    assert (driver.game.totals.pieces, len(driver.app.scenes)) == (0, 2)
    assert driver.app.profile.records.best("marathon-150").result > 0


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("size", [(1280, 720), (390, 844), (844, 390), (320, 320)])
def test_every_mode_fits_the_screen_and_shows_its_piece(mode, size):
    driver = playing(mode, size=size)
    layout, screen = driver.scene.layout, pygame.Rect(0, 0, *size)
    assert all(
        screen.contains(box) for box in (layout.grid.box, layout.hold, layout.previews) if box
    )
    assert colour_at(driver, driver.game.active.cells[0]) != Theme().well


def test_retro_has_its_own_keys_and_colours():
    driver = playing("retro", seed=3)
    y = driver.game.active.y
    driver.press("KeyD", "KeyD")
    assert driver.game.active.y == y - 2
    driver.press("ArrowUp")
    assert driver.game.active.state == 3
    driver.press("ArrowDown", "ArrowDown")
    assert driver.game.active.state == 1
    colours = dict(
        zip(
            "ZSITOLJ",
            ["CC6666", "66CC66", "6666CC", "CCCC66", "CC66CC", "66CCCC", "DAAA00"],
            strict=True,
        )
    )
    active = driver.game.active
    assert colour_at(driver, active.cells[0]) == rgb(int(colours[active.piece], 16))


def test_a_tap_within_a_frame_counts_keys_act_in_order_and_it_shows_in_that_frame():
    driver = playing()
    landing, piece = driver.game.ghost.cells, driver.game.previews[0]
    driver.send(
        *(driver.key(code, down) for code in ("Space", "ArrowLeft") for down in (True, False))
    )
    assert all(driver.game.board.solid(*cell) for cell in landing)
    assert driver.game.active.x == (3 if piece == "O" else 2)
    assert colour_at(driver, driver.game.active.cells[0]) == PIECE_COLOURS[piece]


def test_a_key_is_timed_by_its_own_timestamp():
    driver = playing()
    driver.host.signals.append(driver.key("ArrowLeft", True))
    driver.host.clock_us += 100_000
    driver.host.signals.append(driver.key("ArrowLeft", False))
    driver.wait(300, frame_us=300_000)
    press, release = driver.scene.recording.replay().inputs
    assert release.at_us - press.at_us == 100_000


@pytest.mark.parametrize("hertz", [30, 60, 144])
def test_a_piece_falls_alike_at_any_frame_rate(hertz):
    driver = playing()
    driver.wait(3100, frame_us=1_000_000 // hertz)
    assert driver.game.active.y == 16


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


def test_restart_needs_its_key_held():
    driver = playing("sprint")
    first = driver.scene
    driver.press("KeyR")
    driver.wait(500)
    assert driver.scene is first
    driver.hold("KeyR")
    driver.wait(350)
    assert isinstance(driver.scene, PlayScene)
    assert (driver.scene is first, driver.game.seed) == (False, 1)


def test_q_quits_only_while_no_game_runs():
    driver = playing()
    driver.press("KeyQ")
    assert driver.app.running
    driver.press("KeyP", "KeyQ")
    assert not driver.app.running


def test_two_keys_for_one_action_each_act_and_it_is_held_until_both_are_up():
    driver = playing(seed=3)
    driver.hold("ArrowUp")
    driver.hold("KeyX")
    driver.release("ArrowUp")
    assert (driver.game.active.state, driver.game.buttons_down) == (2, {Button.CW})
    driver.release("KeyX")
    assert not driver.game.buttons_down


def test_a_shortcut_is_not_a_game_key_unless_ctrl_is_playing():
    driver = playing()
    driver.app.change_settings(bindings={"hard_drop": ("KeyW",)})
    driver.send(driver.key("ControlLeft", True), driver.key("KeyW", True, shortcut="Ctrl+Z"))
    driver.send(
        driver.key("KeyM", True, shortcut="Ctrl+M"), driver.key("KeyC", True, shortcut="Ctrl+C")
    )
    assert (driver.game.totals.pieces, driver.app.settings.muted) == (0, False)
    assert driver.game.held_piece


def test_a_killed_game_is_offered_again_with_at_most_two_seconds_lost():
    driver = playing("sprint", None)
    driver.press("Space", "Space")
    driver.wait(2100)
    again = Driver(storage=driver.storage)
    again.choose("Continue Sprint")
    assert again.game.board.rows() == driver.game.board.rows()


def test_sprint_shows_its_split_against_the_best_run():
    storage = MemoryStorage()
    record = Record(
        "1", "sprint", "sprint-40", "Sprint", "race", 9000, True, 0, 9000, 1, 1, 1, 1, 1
    )
    Profile(storage, print).records.add(record, "", (2000, 4000, 6000, 9000))
    driver = playing("sprint", storage=storage)
    driver.scene.run.splits_ms += [2500, 3750]
    assert ("SPLIT", "−0.25") in [stat[:2] for stat in driver.scene.stats()]


def test_the_first_game_shows_the_controls_and_the_second_does_not():
    first = playing("sprint")
    with_card = pygame.image.tobytes(first.host.screen.surface, "RGB")
    first.press("Space", "Space", "Space")
    assert first.app.settings.devices_taught == ("keyboard",)
    second = playing("sprint", storage=first.storage)
    assert pygame.image.tobytes(second.host.screen.surface, "RGB") != with_card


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

    def check(self, listed):
        changed, whole = paint(self, listed), driver.host.screen.surface.copy()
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


def test_volumes_are_separate_and_m_mutes():
    driver = playing()
    driver.app.change_settings(effects_volume=0)
    driver.host.tones.clear()
    driver.press("ArrowLeft")
    driver.wait(2000)
    assert min(tone.length_ms for tone in driver.host.tones) > 100
    driver.app.change_settings(effects_volume=100)
    driver.press("KeyM")
    driver.host.tones.clear()
    driver.press("Space")
    driver.wait(2000)
    assert driver.host.tones == []


def test_the_music_quickens_and_fills_out_with_the_level():
    notes = [sum(len(music.notes_at(step, level)) for step in range(64)) for level in (1, 4, 9)]
    assert notes[0] < notes[1] < notes[2]
    assert music.step_us(15) < music.step_us(1)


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


def test_a_mode_flag_brings_back_an_unfinished_game_and_a_seed_plays_beside_it():
    driver = playing("marathon", None)
    driver.press("Space", "KeyP")
    seeded = playing("marathon", 5, storage=driver.storage)
    top_out(seeded)
    back = Driver("marathon", storage=driver.storage)
    assert isinstance(back.scene, PauseMenu)
    assert back.app.scenes[1].game.board.rows() == driver.app.scenes[1].game.board.rows()


@pytest.mark.parametrize("after_ms", [100, 800, 1000, 1400])
def test_r_restarts_at_any_moment_after_the_end_and_a_held_direction_charges(after_ms):
    driver = playing("sprint")
    while not driver.game.outcome:
        driver.press("Space")
    driver.wait(after_ms)
    driver.hold("ArrowLeft")
    driver.press("KeyR")
    driver.wait(750)
    assert (driver.game.totals.pieces, driver.game.active.x) == (0, 0)


def test_a_daily_with_no_piece_placed_is_a_false_start():
    driver = playing("daily", None)
    driver.wait(2100)
    driver.press("KeyP")
    driver.hold("KeyR")
    driver.wait(350)
    assert driver.scene.run.ranked


def test_the_click_that_brings_the_focus_back_ends_no_game():
    driver = playing("marathon")
    driver.send(Change("focus_lost"))
    pause = driver.scene
    driver.tap(*pause.boxes[driver.row("Restart")].center, touch=False)
    assert driver.scene is pause


def test_a_game_can_be_paused_whatever_is_bound():
    driver = playing()
    driver.app.change_settings(bindings={"hold": ("KeyP", "Escape")})
    driver.press("Escape")
    assert isinstance(driver.scene, PauseMenu)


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


@pytest.mark.parametrize("mode", ["sprint", "versus"])
def test_the_controls_card_does_not_hide_the_piece(mode):
    driver = playing(mode)
    driver.press(*["ArrowDown"] * 10)
    active = driver.game.active
    assert {colour_at(driver, cell) for cell in active.cells} == {PIECE_COLOURS[active.piece]}


@pytest.mark.parametrize("mode", [*MODES, "versus"])
@pytest.mark.parametrize(("keys", "faults"), [("KeyX", 0), ("KeyX ArrowLeft ArrowRight", 2)])
def test_live_finesse_counts_wasted_keys_in_every_mode(mode, keys, faults):
    driver = playing(mode, seed=4 if mode == "versus" else 3)  # a first piece that turns
    driver.app.change_settings(live_finesse=True)
    driver.wait(1500)
    assert driver.game.active.piece != "O"
    driver.press(*keys.split())
    while not driver.game.totals.pieces:
        driver.wait(900, frame_us=900_000)
    assert driver.scene.addons[0].faults == faults
