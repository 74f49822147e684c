"""Named sets of options for the custom mode."""

from typing import Any, NamedTuple

from tetris.modes import Choices
from tetris.saves.vault import Vault, typed

LONGEST_NAME = 24


class Preset(NamedTuple):
    name: str
    choices: Choices


def _key(name: str) -> str:
    return f"presets/{name.encode(errors='replace').hex()}"


def parse_preset(data: Any) -> Preset:
    return Preset(typed(data["name"], str), typed(data["choices"], dict))


def presets(vault: Vault) -> list[Preset]:
    return [preset for key in vault.keys("presets") if (preset := vault.load(key, parse_preset))]


def save_preset(vault: Vault, preset: Preset) -> None:
    vault.save(_key(preset.name), preset._asdict())


def delete_preset(vault: Vault, name: str) -> None:
    vault.delete(_key(name))
