"""A shared table's questions, on screens and in lines alike: its people, its options, leaving, and orders."""

from functools import partial

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import clock_words
from sabacc_tui.server.dialogs import Dialogs
from sabacc_tui.server.table_form import clocks_for
from sabacc_tui.table.frames import Frame, NightView
from sabacc_tui.table.orders import ORDERS_HELP, OrderKind, limit_fault, orders_words
from sabacc_tui.table.sharing import Neighbour, SharedClient
from sabacc_tui.table.slow import SlowClient
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.canvas import Action, fit


def show_company(app: Dialogs, client: SharedClient) -> None:
    people = client.neighbours()
    items = [Item(one._replace(name=fit(one.name, 20)).words, partial(_ask_about, app, client, one)) for one in people]
    words = "Choose someone to mute or remove." if people else "Nobody else is playing or watching."
    app.ask("Players and watchers", f"You are {client.name}. {words}", items)


def _ask_about(app: Dialogs, client: SharedClient, person: Neighbour) -> None:
    words = "Muting hides their chat from you alone, and they aren't told."
    removal = partial(_ask_to_remove, app, client, person)
    items = [
        Item("Unmute" if person.muted else "Mute", partial(client.mute, person.id, not person.muted)),
        Item("Remove from the table", removal, refusal=client.removal_refusal(person.id)),
    ]
    app.ask(person.name, words, items)


def _ask_to_remove(app: Dialogs, client: SharedClient, person: Neighbour) -> None:
    words = "They go back to the lobby, and can't join or watch this table again."
    if not person.watching:
        words += " A bot takes their seat."
    items = [Item("Let them stay", nothing), Item("Remove them", partial(client.remove, person.id))]
    app.ask(f"Remove {person.name}?", words, items)


def option_items(app: Dialogs, client: SharedClient, night: NightView) -> list[Item]:
    """What whoever has the say can change: the clock, the coach, and the seats of those who aren't playing."""
    assert night.room
    room, refusal, allowed = night.room, night.moderating_refusal, night.allows_coach

    def change(clock: int | None = None, coach: bool | None = None) -> None:
        # The next hand may have been dealt behind the menu.
        try:
            client.change_room(clock, coach)
        except Illegal as reason:
            app.say(str(reason))

    clocks = [
        Item(words, partial(change, clock=seconds), current=seconds == room.clock)
        for seconds, words in clocks_for(night.rated, room.slow).items()
    ]
    items = [
        Item(
            f"Turn clock: {clock_words(room.clock).lower()}",
            partial(app.ask, "Turn clock", "", clocks),
            refusal=refusal,
        ),
        Item(f"Coach: {'allowed' if allowed else 'not allowed'}", partial(change, coach=not allowed), refusal=refusal),
    ]
    for one in night.seated:
        if night.whereabouts(one) and one != night.me and not night.change_refusal:
            free = partial(client.free_seat, one.id)
            items.append(Item(f"Free {fit(one.name, 20)}'s seat", free, refusal=client.unseating_refusal(one.id)))
    return items


def ask_to_leave(app: Dialogs, night: NightView, leave: Action) -> None:
    assert night.me
    words = night.format.leaving_words(night, night.me)
    app.ask("Leave the table?", words, [Item("Stay", nothing), Item("Leave", leave)])


def ask_order(app: Dialogs, client: SlowClient, frame: Frame, kinds: list[OrderKind]) -> None:
    def order(kind: OrderKind) -> None:
        def give(limit: str = "0") -> None:
            client.give_order(frame, kind, int(limit))

        if kind is OrderKind.SEE:
            about = "The most that it may spend on seeing bets, from now to the end of the hand."
            app.ask_text("See up to how much?", about, "", "Give the order", limit_fault, give)
        else:
            give()

    items, words = [Item(kind.label, partial(order, kind)) for kind in kinds], ORDERS_HELP
    if given := client.seat.orders:
        items.append(Item("Cancel my orders", client.cancel_orders))
        words += f"\n\n{orders_words(given)}"
    app.ask("Standing orders", words, [*items, Item("Back to the table", nothing)])
