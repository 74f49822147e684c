"""How times, results and clears are written."""

from tetris.engine import Locked, Spin
from tetris.modes.mode import Measure

_CLEARS = ("", "SINGLE", "DOUBLE", "TRIPLE", "QUAD")
_SPINS = {Spin.NONE: "", Spin.MINI: "MINI T-SPIN", Spin.FULL: "T-SPIN"}


def clock(time_ms: int, decimals: int = 3) -> str:
    seconds, ms = divmod(max(0, time_ms), 1000)
    minutes, seconds = divmod(seconds, 60)
    head = f"{minutes}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}"
    return f"{head}:{seconds:02}" + (f".{ms:03}"[: decimals + 1] if decimals else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def result_text(result: int | None, measure: Measure) -> str:
    if result is None:
        return "Unfinished"
    if measure == "lines":
        return counted(result, "line")
    return f"{result:,}" if measure == "score" else clock(result)


def gap_text(gap: int, measure: Measure) -> str:
    size = f"{abs(gap) / 1000:.3f}" if measure in ("race", "endure") else f"{abs(gap):,}"
    return ("−" if gap < 0 else "+") + size


def pieces_a_second(pieces: int, time_ms: int) -> str:
    return f"{pieces * 1000 / time_ms if time_ms > 0 else 0:.2f}"


def keys_a_piece(keys: int, pieces: int) -> str:
    return f"{keys / pieces if pieces else 0:.2f}"


def clear_name(lock: Locked) -> str:
    return f"{_SPINS[lock.spin]} {_CLEARS[len(lock.rows)]}".strip()


def copies(share_base: str) -> str:
    """What Share does: with no address to make a link from, it gives the bare code."""
    return "Copies a link" if share_base else "Copies a code"
