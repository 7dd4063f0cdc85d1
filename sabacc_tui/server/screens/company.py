"""Who is at a shared table, and what you can do about each of them."""

from functools import partial

from sabacc_tui.table.sharing import Neighbour, SharedClient
from sabacc_tui.ui.base import BaseApp, Item, nothing
from sabacc_tui.ui.paint.canvas import fit


def show_company(app: BaseApp, client: SharedClient) -> None:
    people = client.neighbours()
    items = [Item(_label(one), partial(_ask_about, app, client, one)) for one in people]
    words = "Choose someone to mute or remove." if people else "Nobody else is playing or watching."
    app.ask("Players and watchers", f"You are {client.name}. {words}", items)


def _label(person: Neighbour) -> str:
    return f"{fit(person.name, 20)}, {person.doing}{', muted' if person.muted else ''}"


def _ask_about(app: BaseApp, client: SharedClient, person: Neighbour) -> None:
    words = "Muting hides their chat from you alone, and they aren't told."
    removal = partial(_ask_to_remove, app, client, person)
    items = [
        Item("Unmute" if person.muted else "Mute", partial(client.mute, person.id, not person.muted)),
        Item("Remove from the table", removal, refusal=client.removal_refusal(person.id)),
    ]
    app.ask(person.name, words, items)


def _ask_to_remove(app: BaseApp, client: SharedClient, person: Neighbour) -> None:
    words = "They go back to the lobby, and can't join or watch this table again."
    if not person.watching:
        words += " A bot takes their seat."
    items = [Item("Let them stay", nothing), Item("Remove them", partial(client.remove, person.id))]
    app.ask(f"Remove {person.name}?", words, items)
