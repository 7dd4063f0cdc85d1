import pytest

from sabacc_tui.catalog import GAMES, register
from sabacc_tui.storage.profile import Profile


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches a real player's files."""
    monkeypatch.setenv("SABACC_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def saves(home):
    return Profile.local().saves


@pytest.fixture
def tiny_game():
    """A fourth game, for this test alone."""
    from tests.tiny import GAME

    register(GAME)
    yield
    del GAMES[GAME.name]
