from dataclasses import replace

from tests.formats.games import mash, state_of
from tetris.engine import Button, Game, Input, Rules
from tetris.formats import Recording, read_replay
from tetris.formats.limits import MAX_DURATION_MS

ZEN = Rules(top_out="never")


def test_only_inputs_that_took_effect_are_kept_in_whole_milliseconds():
    recording = Recording("x", Game(Rules(hold=False, countdown_us=5000)))
    recording.press(Button.LEFT, -2500)
    recording.press(Button.LEFT, 1000)
    recording.press(Button.HOLD, 2000)
    recording.release(Button.CW, 3999)
    recording.release(Button.LEFT, 0)
    assert recording.replay().inputs == (
        Input(-3000, Button.LEFT, True),
        Input(3000, Button.LEFT, False),
    )


def test_nothing_is_kept_after_the_end():
    recording = Recording("x", Game(Rules(goal_time_us=1500)))
    recording.press(Button.LEFT, 1000)
    recording.release(Button.LEFT, 9000)
    recording.press(Button.CW, 0)
    assert (len(recording.replay().inputs), recording.replay().end_us) == (1, 2000)


def test_the_code_is_right_however_often_it_is_taken():
    recording = Recording("zen", Game(ZEN))
    for second in range(20):
        assert read_replay(mash(recording, second, second).code()) == recording.replay()


def test_a_resumed_game_lets_go_of_the_buttons_and_stays_one_replay():
    first = mash(Recording("zen", Game(ZEN)), 5)
    first.press(Button.LEFT, 0)
    resumed = Recording.resume(first.replay())
    assert resumed.game.buttons_down == frozenset()
    assert resumed.game.position() == first.game.position()
    assert state_of(read_replay(mash(resumed, 10).code()).play()) == state_of(resumed.game)


def test_an_endless_game_is_told_to_move_on_while_it_still_fits():
    recording = Recording("zen", Game(replace(ZEN, gravity_us=())))
    assert not recording.is_nearly_full
    recording.advance(MAX_DURATION_MS * 900)
    assert recording.is_nearly_full
    assert read_replay(recording.code()) == recording.replay()
