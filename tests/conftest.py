import signal

import pytest

from sabacc_tui.catalog import GAMES, register
from sabacc_tui.storage.profile import Profile

# Under `nohup` or `&` the games that tests start would inherit deafness to these. A handler is not inherited.
for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU):
    if signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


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
