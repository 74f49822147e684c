"""The self-hosted bundle, built once, served under a sub-path and opened in Chromium."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import hosting


def pytest_collection_modifyitems(items):
    # Playwright leaves an event loop running, which would break a later test's `asyncio.run`.
    items.sort(key=lambda item: "chromium" in item.fixturenames)


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def runtime():
    if not hosting.recipe.is_built() and not os.environ.get("CI"):
        pytest.skip("The runtime is not built yet: run `python build/bundle.py` once")
    return hosting.recipe.runtime()


@pytest.fixture(scope="session")
def bundle(runtime, tmp_path_factory):
    """The folder of the bundle."""
    folder = tmp_path_factory.mktemp("bundle")
    hosting.bundle.write_folder(hosting.website.self_hosted(), folder)
    return folder


@pytest.fixture(scope="session")
def sample_bundle(runtime, tmp_path_factory):
    """The same page and runtime, around a game of a few lines."""
    folder = tmp_path_factory.mktemp("sample")
    hosting.bundle.write_folder(hosting.website.self_hosted(hosting.SAMPLE), folder)
    return folder


@pytest.fixture(scope="session")
def game_url(bundle):
    with hosting.serving(bundle) as server:
        yield server.url


@pytest.fixture(scope="session")
def chromium():
    if not hosting.find_chromium():
        unavailable(hosting.NO_CHROMIUM)
    with sync_playwright() as playwright:
        yield hosting.launch_chromium(playwright)


@pytest.fixture
def new_context(chromium):
    """Makes browser profiles, which are closed after the test. Takes Playwright's options too."""
    contexts = []

    def make(size=(1280, 720), ratio=1, touch=False, **options):
        defaults = {
            "viewport": {"width": size[0], "height": size[1]},
            "device_scale_factor": ratio,
            "has_touch": touch,
            "is_mobile": touch,
            "service_workers": "block",
        }
        contexts.append(chromium.new_context(**defaults | options))
        contexts[-1].add_init_script(hosting.NOTE_READY)
        return contexts[-1]

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def open_game(new_context, game_url):
    """Opens the game and waits for its first frame. `query` is "?mode=…", "mode=…" or "#…".

    To come back to the same storage, pass `context=page.context`, which keeps its size and ratio.
    An uncaught error or the failure panel, on a page that is still open, fails the test.
    """
    pages, errors = [], []

    def open_page(
        query="", *, size=(1280, 720), ratio=1, touch=False, init_script=None, context=None
    ):
        page = (context or new_context(size, ratio, touch)).new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.add_init_script(hosting.NOTE_READY)
        if init_script:
            page.add_init_script(init_script)
        page.goto(game_url + (query if query[:1] in ("", "?", "#") else f"?{query}"))
        hosting.wait_until_ready(page)
        pages.append(page)
        return page

    yield open_page
    errors.extend(
        filter(None, (hosting.failure_text(page) for page in pages if not page.is_closed()))
    )
    assert not errors, "\n".join(errors)
