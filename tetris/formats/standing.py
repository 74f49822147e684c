"""Whether a replay is what its label says. Anyone can write `sprint` over easier rules."""

from tetris.engine import Position, Rules
from tetris.formats.replay import Replay
from tetris.modes import MODES, Choices, Mode


def choices_of(replay: Replay) -> Choices | None:
    """The options with which the replay's mode has exactly its rules, from an empty well."""
    mode = MODES.get(replay.mode)
    # Zen alone goes on from the board that its last sitting left.
    if mode is None or (replay.start != Position() and mode.name != "zen"):
        return None
    choices = mode.choices()
    for option in mode.options:
        choices = min(
            ({**choices, option.name: value} for value in option.values),
            key=lambda tried: _differences(mode, tried, replay.rules),
        )
    return None if _differences(mode, choices, replay.rules) else choices


def _differences(mode: Mode, choices: Choices, rules: Rules) -> int:
    built = vars(mode.rules(choices, srs_plus=rules.rotation == "srs+"))
    return sum(built[name] != value for name, value in vars(rules).items())
