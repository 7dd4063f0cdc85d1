"""Running the app in this process's own terminal."""

import os
import sys
import traceback
from contextlib import suppress

from sabacc_tui.storage.files import write_safely
from sabacc_tui.storage.profile import Profile
from sabacc_tui.ui.app import Cantina, Start
from sabacc_tui.ui.paint.terminal import Terminal


def run_locally(profile: Profile, start: Start) -> tuple[int, str]:
    """The exit status, and anything that the player should read once the screen is gone."""
    terminal = Terminal.described_by(os.environ, unicode="utf" in (sys.stdout.encoding or "").lower())
    app = Cantina(profile, terminal, start)
    app.run()
    if not app.crash:
        return 0, app.farewell
    report = profile.data / "crash.log"
    with suppress(OSError):
        write_safely(report, "".join(traceback.format_exception(getattr(app.crash, "error", app.crash))))
    return 1, f"Sorry, the game hit a fault of its own. `sabacc resume` goes on from your last move. Details: {report}"
