"""Turns keys, pad buttons and sticks into actions, and makes sure that none sticks."""

from typing import NamedTuple

from tetris.host.signals import Key, Stick
from tetris.ui.input.bindings import BUTTONS, Bindings

REPEAT_AFTER_US = 350_000
REPEAT_EVERY_US = 55_000
PAD_BOUNCE_US = 60_000
# A stick lets go a little nearer the centre than it takes hold, so that it never chatters.
STICK_HYSTERESIS = 0.8
_STICK_CODES = (("Pad:StickLeft", "Pad:StickRight"), ("Pad:StickUp", "Pad:StickDown"))

Control = tuple[int | None, str]


class Action(NamedTuple):
    name: str
    down: bool
    at_us: int
    pad: int | None = None
    repeat: bool = False


class Router:
    def __init__(self) -> None:
        self._down: dict[Control, str | None] = {}  # with the action that each began
        self._repeating: tuple[Control, int] | None = None
        self._last_pad_drop_us: dict[int, int] = {}

    def is_down(self, key: Key) -> bool:
        return (key.pad, key.code) in self._down

    def stick_keys(self, stick: Stick, dead_zone: float) -> list[Key]:
        keys = []
        for code, push in zip(_STICK_CODES[stick.axis], (-stick.value, stick.value), strict=True):
            was_down = (stick.pad, code) in self._down
            if was_down != (push > dead_zone * (STICK_HYSTERESIS if was_down else 1)):
                keys.append(Key(code, not was_down, stick.at_us, stick.pad))
        return sorted(keys, key=lambda key: key.down)

    def route(self, key: Key, bindings: Bindings, *, pad_guard: bool) -> list[Action]:
        control = (key.pad, key.code)
        if not key.down:
            return self._let_go(control, key.at_us)
        if control in self._down:
            if key.pad is not None:
                return []
            # Hosts drop repeats, so the key's release was lost.
            return self._let_go(control, key.at_us) + self.route(key, bindings, pad_guard=False)
        name = self._meaning(key, bindings)
        if name == "hard_drop" and pad_guard and self._is_pad_slip(key):
            name = None
        was_held = self._is_held(name, key.pad)
        self._down[control] = name
        if name is None:
            return []
        self._repeating = control, key.at_us + REPEAT_AFTER_US
        press = Action(name, True, key.at_us, key.pad)
        # A second key for an action that is held acts again, as a first one would.
        return [press._replace(down=False), press] if was_held else [press]

    def repeats(self, now_us: int) -> list[Action]:
        if self._repeating is None or now_us < self._repeating[1]:
            return []
        control = self._repeating[0]
        self._repeating = control, now_us + REPEAT_EVERY_US
        name = self._down.get(control)
        return [Action(name, True, now_us, control[0], repeat=True)] if name else []

    def release_all(self, now_us: int) -> list[Action]:
        return [action for each in list(self._down) for action in self._let_go(each, now_us)]

    def disown_held(self) -> None:
        """What is held now belongs to a scene that has gone; its release means nothing."""
        self._down = dict.fromkeys(self._down)
        self._repeating = None

    def _let_go(self, control: Control, at_us: int) -> list[Action]:
        name = self._down.pop(control, None)
        if self._repeating and self._repeating[0] == control:
            self._repeating = None
        if name is None or self._is_held(name, control[0]):
            return []
        return [Action(name, False, at_us, control[0])]

    def _is_held(self, name: str | None, pad: int | None) -> bool:
        return any(held == name and of == pad for (of, _), held in self._down.items())

    def _meaning(self, key: Key, bindings: Bindings) -> str | None:
        name = bindings.get(key.code)
        if not key.shortcut:
            return name
        if key.shortcut in bindings:
            return bindings[key.shortcut]
        # Ctrl may be down as a game key. Then other game keys work; the rest is the browser's.
        ctrl_plays = any(
            held and code.startswith("Control") for (_, code), held in self._down.items()
        )
        return name if ctrl_plays and name and name.rpartition(":")[2] in BUTTONS else None

    def _is_pad_slip(self, key: Key) -> bool:
        """A d-pad bounces, and a thumb rolls through the diagonals."""
        if key.pad is None or key.code != "Pad:Up":
            return False
        last_us = self._last_pad_drop_us.get(key.pad)
        self._last_pad_drop_us[key.pad] = key.at_us
        rolled = (key.pad, "Pad:Left") in self._down or (key.pad, "Pad:Right") in self._down
        return rolled or (last_us is not None and key.at_us - last_us < PAD_BOUNCE_US)
