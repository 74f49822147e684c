"""Sets up a game from a picture and presses its buttons."""

from dataclasses import replace

from tetris.engine import GUIDELINE, Button, Game, Handling, Locked, Position

MS = 1000
NAMES = {
    "left": Button.LEFT,
    "right": Button.RIGHT,
    "down": Button.SOFT_DROP,
    "drop": Button.HARD_DROP,
    "cw": Button.CW,
    "ccw": Button.CCW,
    "180": Button.HALF_TURN,
    "hold": Button.HOLD,
}


def picture(text):
    return tuple(text.replace("#", "X").split())


class Table:
    """Soft drop is infinite unless a test says otherwise, so `down` means "to the floor"."""

    def __init__(self, board="", queue="", hold="", rules=GUIDELINE, handling=None, **changes):
        self.game = Game(
            replace(rules, **changes),
            1,
            handling=handling or Handling(sdf=0),
            start=Position(picture(board), queue, hold),
        )
        self.events = []

    def wait(self, time_us):
        self.events += self.game.advance(self.game.now_us + time_us)
        return self

    def press(self, name):
        self.game.press(NAMES[name], self.game.now_us)
        return self.wait(0)

    def release(self, name):
        self.game.release(NAMES[name], self.game.now_us)
        return self.wait(0)

    def tap(self, names):
        for name in names.split():
            self.press(name).release(name)
        return self

    def times_of(self, kind):
        return [event.at_us for event in self.events if isinstance(event, kind)]

    @property
    def locks(self):
        return [event for event in self.events if isinstance(event, Locked)]

    @property
    def x(self):
        return self.game.active.x

    @property
    def y(self):
        return self.game.active.y

    @property
    def rows(self):
        return self.game.board.rows()
