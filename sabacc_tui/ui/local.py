"""Running the app in this process's own terminal."""

import locale
import os
import sys

from sabacc_tui.storage.profile import Profile
from sabacc_tui.ui.app import SabaccApp, Start
from sabacc_tui.ui.paint.terminal import Terminal


def run_locally(profile: Profile, start: Start) -> SabaccApp:
    """Runs the app in this terminal, and returns it once it has ended."""
    # A shell's idea of the window can be stale, and Python would believe it before the window itself.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    app = SabaccApp(profile, Terminal.described_by({**os.environ, "LC_ALL": _locale()}), start)
    if sys.platform != "win32":
        from sabacc_tui.ui.local_driver import LocalDriver

        app.driver_class = LocalDriver
    app.run()
    return app


def _locale() -> str:
    """The locale that the player chose, with its encoding."""
    everything, letters, language = (os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    if letters == "C.UTF-8" and language:
        # Python sets this itself, in place of C or of a locale that isn't installed.
        letters = ""
    name = everything or letters or language
    if os.name == "posix" and name not in ("", "C", "POSIX") and "." not in name:
        return f"{name}.{locale.getencoding()}"
    return name
