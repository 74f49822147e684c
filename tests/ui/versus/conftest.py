import pytest


@pytest.fixture(autouse=True)
def _same_pieces(monkeypatch):
    for module in ("launch", "backdrop"):
        monkeypatch.setattr(f"tetris.ui.versus.{module}.random_seed", lambda: 1)
