"""platform, for the `window` that pygbag adds to it. Only functions of text can be reached."""

from collections.abc import Callable
from functools import partial

import _page  # type: ignore[import-not-found]  # host.c


class Window:
    was_reached = False

    def __getattr__(self, name: str) -> Callable[..., str | None]:
        self.was_reached = True
        if not _page.has(name):
            raise AttributeError(f"the page has no function named {name}")
        return partial(_page.call, name)


window = Window()
