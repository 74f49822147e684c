"""What a player has done in the drills. One document for each, so that imported saves merge."""

from typing import Any, NamedTuple

from tetris.saves.vault import Vault, typed

FOLDER = "drills"


class Tally(NamedTuple):
    tries: int = 0
    solved: int = 0
    unaided: int = 0
    """Solved with no hint and no undo."""
    streak: int = 0
    """Unaided successes in a row."""
    best_streak: int = 0

    def after(self, *, solved: bool, aided: bool) -> "Tally":
        clean = solved and not aided
        streak = self.streak + 1 if clean else 0
        return Tally(
            self.tries + 1,
            self.solved + solved,
            self.unaided + clean,
            streak,
            max(streak, self.best_streak),
        )


def _parse_tally(data: Any) -> Tally:
    tally = Tally(*(typed(data[name], int) for name in Tally._fields))
    if not all(0 <= count <= tally.tries < 10**12 for count in tally):
        raise ValueError("a count is out of range")
    return tally


def _parse_names(data: Any) -> list[str]:
    return [typed(name, str) for name in typed(data, list)]


class Progress:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault

    def tally(self, name: str) -> Tally:
        return self._vault.load(f"{FOLDER}/{name}", _parse_tally) or Tally()

    def add(self, name: str, *, solved: bool, aided: bool) -> Tally:
        tally = self.tally(name).after(solved=solved, aided=aided)
        self._vault.save(f"{FOLDER}/{name}", tally._asdict())
        return tally

    def count_solved(self, prefix: str) -> int:
        names = (key.removeprefix(f"{FOLDER}/") for key in self._vault.keys(FOLDER))
        return sum(self.tally(name).solved > 0 for name in names if name.startswith(prefix))

    def names(self, name: str) -> list[str]:
        return self._vault.load(f"{FOLDER}/{name}", _parse_names) or []

    def set_names(self, name: str, names: list[str]) -> None:
        self._vault.save(f"{FOLDER}/{name}", names)
