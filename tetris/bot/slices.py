"""Long work as a generator that yields often, so that a loop can fit it between frames."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[None, None, Result]


def finish(work: Work[Result]) -> Result:
    """Does all of the work at once."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: Result = done.value
        return result
