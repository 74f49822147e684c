"""The timing of beginners' tutorials: a steady tick, and a piece locks when it cannot fall."""

from tetris.engine.buttons import HARD_DROP, HOLD, QUARTER_TURNS, SOFT_DROP, Button
from tetris.engine.limits import SECOND_US
from tetris.engine.timing.realtime import RealtimeTiming

FRAMES_A_SECOND = 45


class TutorialTiming(RealtimeTiming):
    def spawn(self, now_us: int) -> None:
        self.field.spawn(now_us)
        self.wake_auto_shift(now_us, cut=True)
        self._schedule_fall(now_us)

    def act(self, button: Button, now_us: int) -> None:
        field = self.field
        if not field.in_play:
            return
        if button is HARD_DROP:
            field.hard_drop(now_us)
            self.lock(now_us)
        elif button is HOLD:
            field.hold(now_us)
        elif button is not SOFT_DROP:
            if field.turn(QUARTER_TURNS[button], now_us):
                self.wake_auto_shift(now_us, cut=True)
        elif self.rules.soft_drop == "held":
            self.fall(now_us)
        elif field.step_down():
            self.wake_auto_shift(now_us)
        elif self.rules.soft_drop == "step_and_lock":
            self.lock(now_us)

    def soft_drop_released(self, now_us: int) -> None:
        if self.rules.soft_drop == "held":
            self._schedule_fall(now_us)

    def fall(self, now_us: int) -> None:
        if self.field.step_down():
            self.wake_auto_shift(now_us)
            self._schedule_fall(now_us)
        else:
            self.lock(now_us)

    def _schedule_fall(self, now_us: int) -> None:
        row_time_us = self.rules.row_time_us(self.field.totals.level) or SECOND_US
        if self.rules.soft_drop == "held" and SOFT_DROP in self.held:
            row_time_us = min(row_time_us, SECOND_US // FRAMES_A_SECOND)
        self.fall_due_us = now_us + row_time_us
