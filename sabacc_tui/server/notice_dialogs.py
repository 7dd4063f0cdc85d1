"""Turning on "your move" for a phone."""

from functools import partial

from sabacc_tui.server.dialogs import Dialogs
from sabacc_tui.server.notices import Notices
from sabacc_tui.storage.files import cause
from sabacc_tui.ui.base import Item, nothing

ABOUT = (
    "Your phone can be told when it is your move at a slow table, and again when a fifth of the time is left. "
    "A notice names the table, and never a card. It needs the ntfy app, or its web page."
)
NOT_OFFERED = "This server sends none. Its host can turn them on with --notify-url."
SUBSCRIBE = "Whoever has this address can read your notices."


def ask_about_notices(app: Dialogs, notices: Notices | None, person: str) -> None:
    if not notices:
        app.ask("Notices", NOT_OFFERED)
    elif notices.address_of(person):
        show, off = partial(_show, app, notices, person), partial(_turn, app, notices, person, False)
        app.ask("Notices are on", ABOUT, [Item("Show the address", show), Item("Turn them off", off)])
    else:
        on = partial(_turn, app, notices, person, True)
        app.ask("Notices are off", ABOUT, [Item("Turn them on", on), Item("Not now", nothing)])


def _turn(app: Dialogs, notices: Notices, person: str, on: bool) -> None:
    try:
        notices.turn(person, on)
    except OSError as error:
        app.ask("Nothing was changed", f"The server can't write its files ({cause(error)}), so tell its host.")
        return
    if on:
        _show(app, notices, person)


def _show(app: Dialogs, notices: Notices, person: str) -> None:
    app.show_link("Subscribe to this in ntfy", SUBSCRIBE, notices.address_of(person), "Keep it secret")
