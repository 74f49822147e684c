"""asyncio, as far as pygbag games use it: the page's animation frame is the event loop."""

import types
from collections.abc import Coroutine, Generator

_main: Coroutine[None, None, object] | None = None


def run(main: Coroutine[None, None, object]) -> None:
    """Return at once, as pygbag's does; the page then steps the coroutine."""
    global _main
    _main = main


@types.coroutine
def sleep(delay: float) -> Generator[None, None, None]:
    if delay:
        raise ValueError("this runtime can only sleep(0), which waits for the next frame")
    yield


def step() -> bool:
    if _main is None:
        return False
    try:
        _main.send(None)
    except StopIteration:
        return False
    return True
