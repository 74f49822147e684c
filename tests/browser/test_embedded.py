"""The zip, as itch.io serves and embeds it: another origin, a sandboxed frame, a tall page."""

import zipfile

import pytest

from tests.browser import hosting
from tests.browser.player import peek, until

OUTER = """<!doctype html><body style="margin: 0; height: 5000px">
<p style="height: 100px; margin: 0">Outside</p>
<iframe src="{url}" width="900" height="560" allow="autoplay; fullscreen; gamepad"
  sandbox="allow-scripts allow-same-origin allow-pointer-lock allow-popups allow-forms"></iframe>"""
GAME_KEYS = ["Space", "ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp", "KeyZ", "KeyC", "End"]


class LikeItch(hosting.server.Handler):
    def end_headers(self):
        # Whatever holds gzip is declared as such, and so arrives inflated.
        if self.path.endswith(".bin"):
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()


@pytest.fixture
def embedded(bundle, new_context, tmp_path):
    """The outer page, and the game's frame."""
    files = {path.name: path.read_bytes() for path in bundle.iterdir()}
    hosting.bundle.write_zip(files, tmp_path / "web.zip")
    zipfile.ZipFile(tmp_path / "web.zip").extractall(tmp_path / "upload")
    with (
        hosting.serving(tmp_path / "upload", LikeItch) as inner,
        hosting.serving(tmp_path) as outer,
    ):
        (tmp_path / "index.html").write_text(OUTER.format(url=inner.url + "index.html"))
        page = new_context(service_workers="allow").new_page()
        page.goto(outer.url.replace("127.0.0.1", "localhost"))  # another site, not only a port
        frame = page.frames[1]
        hosting.wait_until_ready(frame)
        yield page, frame
        assert hosting.failure_text(frame) is None


def press(page, frame, *keys):
    for key in keys:
        page.keyboard.press(key)
        hosting.wait_frames(frame)


def test_the_zip_plays_in_a_frame_and_the_page_around_it_stays_still(embedded):
    page, frame = embedded
    page.mouse.click(5, 650)
    press(page, frame, "Enter")
    until(frame, "game.now_us > 0")
    press(page, frame, *GAME_KEYS)
    assert peek(frame, "game.totals.pieces") == 1
    page.wait_for_timeout(200)
    assert page.evaluate("[scrollX, scrollY]") == frame.evaluate("[scrollX, scrollY]") == [0, 0]


def test_a_click_outside_pauses_and_after_a_click_back_the_keys_work(embedded):
    page, frame = embedded
    page.mouse.click(5, 650)
    press(page, frame, "Enter")
    until(frame, "game.now_us > 0")
    page.keyboard.down("ArrowLeft")
    hosting.wait_frames(frame)
    page.mouse.click(20, 20)
    page.keyboard.up("ArrowLeft")
    hosting.wait_frames(frame)
    assert peek(frame, "scene.title") == "Paused"
    page.mouse.click(5, 650)
    press(page, frame, "Escape")
    until(frame, "scene.is_playing and not scene.count")
    assert peek(frame, "len(game.buttons_down)") == 0
    press(page, frame, "Space")
    assert peek(frame, "game.totals.pieces") == 1
