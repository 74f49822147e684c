"""Everything of one player's, and how runs start, pause and end in it."""

import time
from collections.abc import Callable
from typing import Any

from tetris.engine import Game, Handling
from tetris.engine.position import EMPTY_WELL
from tetris.formats.codec import decode
from tetris.formats.recording import Recording
from tetris.modes import MODES, Choices, Mode, daily
from tetris.saves.records import Record, Records, parse_record
from tetris.saves.run import Carried, Run, parse_run, random_seed
from tetris.saves.settings import change_settings, load_settings
from tetris.saves.storage import Storage
from tetris.saves.vault import Vault, new_id, typed

# A game given up before this many pieces is a false start, and is not filed.
FEWEST_PIECES_FILED = 10


class Profile:
    def __init__(self, storage: Storage, notify: Callable[[str], None]) -> None:
        self.vault = Vault(storage, notify)
        self.records = Records(self.vault)
        self.settings = load_settings(self.vault)

    def change_settings(self, **changes: Any) -> None:
        self.settings = change_settings(self.vault, self.settings, **changes)

    def choices(self, mode: Mode) -> Choices:
        return mode.choices(self.settings.choices.get(mode.name))

    def remember(self, mode: Mode, choices: Choices) -> None:
        self.change_settings(choices={**self.settings.choices, mode.name: dict(choices)})

    def new_run(
        self,
        mode: Mode,
        choices: Choices,
        seed: int | None = None,
        *,
        handling: Handling | None = None,
        empty_well: bool = False,
    ) -> Run:
        """Starts a game, and files one of the same mode that was left unfinished.

        A game on a chosen seed is played beside an unfinished game, which stays as it is.
        """
        chosen, day, start, carried = seed is not None, None, EMPTY_WELL, Carried()
        beside = chosen and self.has_unseeded_game(mode)
        left = None if beside else self.saved_run(mode.name)
        if left:
            self.give_up(left)
        if mode.name == "zen" and not chosen:
            carried = self._zen_totals()
            if left and not (empty_well or left.fixed_seed):
                start = left.game.position(whole_bag=True)
        if seed is None and mode.name == "daily":
            day = daily.day_of(time.time())
            seed = daily.seed_of(day)
        game = Game(
            mode.rules(choices, srs_plus=self.settings.srs_plus),
            random_seed() if seed is None else seed,
            handling=handling or self.settings.handling,
            start=start,
        )
        ranked = not chosen and day not in self.days_played()
        self.change_settings(last_mode=mode.name)
        recording = Recording(mode.name, game)
        return Run(mode, mode.choices(choices), recording, ranked, chosen, day, carried, beside)

    def has_unseeded_game(self, mode: Mode) -> bool:
        """Found without playing it through."""

        def parse(data: Any) -> bool:
            return bool(decode(typed(data["code"], str))) and not data["fixed_seed"]

        return bool(self.vault.load(f"progress/{mode.name}", parse))

    def _zen_totals(self) -> Carried:
        """Each sitting has its own document, so that no window can undo another's."""

        def parse(data: Any) -> Carried:
            return Carried(*(typed(total, int) for total in data))

        sittings = filter(None, (self.vault.load(key, parse) for key in self.vault.keys("zen")))
        return Carried(*map(sum, zip(*sittings, strict=True)))

    def modes_in_progress(self) -> list[Mode]:
        names = (key.removeprefix("progress/") for key in self.vault.keys("progress"))
        return [MODES[name] for name in names if name in MODES]

    def saved_run(self, mode_name: str) -> Run | None:
        return self.vault.load(f"progress/{mode_name}", parse_run)

    def resume(self, mode: Mode) -> Run | None:
        """The saved game under a new id, as another window may be playing it on as well."""
        run = self.saved_run(mode.name)
        if run and run.day is None:  # a day has one attempt, whichever window finishes it
            run.id = new_id()
        self.change_settings(last_mode=mode.name)
        return run

    def saved_title(self, mode: Mode) -> str:
        """The name of the game in progress, found without playing it through."""
        title = self.vault.load(
            f"progress/{mode.name}", lambda data: mode.board_title(data["choices"])
        )
        return title or mode.title

    def save_progress(self, run: Run) -> None:
        if run.game.now_us > 0 and not run.borrowed:
            self.vault.save(f"progress/{run.mode.name}", run.document())
            self._note_daily(run, run.record())
            totals = run.game.totals
            if run.mode.name == "zen" and totals.pieces and not run.fixed_seed:
                self.vault.save(f"zen/{run.id}", Carried(totals.lines, totals.score, totals.pieces))

    def give_up(self, run: Run) -> None:
        is_first_daily = run.day is not None and run.ranked and run.game.totals.pieces > 0
        if run.game.totals.pieces >= FEWEST_PIECES_FILED or is_first_daily:
            self.finish(run)
        else:
            self._close(run)

    def finish(self, run: Run) -> None:
        record = run.record()
        if record.pieces:
            self.records.add(record, run.recording.code(), run.splits.times_ms)
        self._note_daily(run, record)
        self._close(run)

    def _close(self, run: Run) -> None:
        if run.mode.name == "zen":
            self.save_progress(run)
        elif not run.borrowed:
            self.vault.delete(f"progress/{run.mode.name}")

    def days_played(self) -> set[int]:
        names = (key.removeprefix("daily/") for key in self.vault.keys("daily"))
        return {int(name) for name in names if name.isdecimal()}

    def daily_record(self, day: int) -> Record | None:
        """The attempt that counts."""
        return self.vault.load(f"daily/{day}", parse_record)

    def _note_daily(self, run: Run, record: Record) -> None:
        if run.day is not None and record.ranked:
            first = self.daily_record(run.day)
            if first is None or first.id == run.id:
                self.vault.save(f"daily/{run.day}", record)
