"""The screen of a slow table: what was missed, standing orders, and the way to the next table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import Phase
from sabacc_tui.server.screens.chat_log import with_its_time
from sabacc_tui.server.screens.table import SharedTable, TableLinks
from sabacc_tui.server.table_dialogs import ask_order
from sabacc_tui.table.frames import Frame
from sabacc_tui.table.orders import OrderKind, kinds_for
from sabacc_tui.table.slow import SlowClient
from sabacc_tui.text import time_left
from sabacc_tui.ui.base import Item, app_of
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.between import between_prompt
from sabacc_tui.ui.widgets.keys import Key

# Seconds between repaints of the time left.
REPAINT_SECONDS = 60


class SlowTableScreen(SharedTable):
    client: SlowClient

    def __init__(self, client: SlowClient, links: TableLinks, next_table: Callable[[], Key | None]) -> None:
        """`next_table` gives the key that leads to another table where the player is awaited, if there is one."""
        super().__init__(client, links)
        self._next_table = next_table
        self.table_menu.more_items = self._menu_items
        # The first frame is the table as they left it.
        self._returning = len(client.frames) > 1
        self.model.set_reactive(type(self.model).asleep, self._returning and bool(client.missed_chat))

    def on_mount(self) -> None:
        self.set_interval(REPAINT_SECONDS, self.repaint_badges)
        if chat := self.client.missed_chat:
            words = "\n".join(with_its_time(line, app_of(self).settings.time_zone) for line in chat)
            app_of(self).ask("Since you left", words, [Item("See the table", self._wake)])

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        if not self.model.asleep:
            self.client.saw(frame)
        self._returning &= bool(self.client.frames)
        super().frame_changed(before, frame)
        if self.is_active and not (self.client.frames or self.model.asleep) and (news := self.client.take_news()):
            app_of(self).ask("Take note", "\n\n".join(news))

    def _tick_clock(self) -> None:
        """Does nothing, since hours need no second hand."""

    def clock_badge(self) -> list[Span]:
        if not (left := self.client.seconds_left()) or self.client.frames:
            return []
        mine = self.client.player in left
        seconds = left[self.client.player or ""] if mine else min(left.values())
        return [(f"{time_left(seconds, brief=app_of(self).narrow)} left  ", "accent bold" if mine else "muted")]

    @property
    def _waiting(self) -> bool:
        """Whether the screen has caught up with a table that asks nothing of the player."""
        model = self.model
        return not (self.client.frames or model.asleep or model.moment or model.coming or model.frame.question)

    def prompt(self) -> Sequence[Span]:
        night, seat = self.model.frame.night, self.client.seat
        if self._chat.display or night.ended or not night.me:
            return super().prompt()
        if self.model.asleep and self.model.frame.view.result:
            return between_prompt(self.board, self.has_log)
        if self.model.asleep:
            return [("Since you left. ", "accent bold"), ("Press any key to see what you missed.", "text")]
        if self._returning:
            return [("Since you left…", "accent bold")]
        if night.phase is Phase.GATHERING and not night.me.away:
            return [("Nobody need wait here. ", "accent bold"), (seat.idle, "text")]
        if self._waiting and seat.orders:
            return [*super().prompt(), (f" Your orders: {'; '.join(order.brief for order in seat.orders)}.", "text")]
        return super().prompt()

    def table_keys(self) -> list[Key]:
        night = self.model.frame.night
        if self.model.asleep:
            label = "Go on" if self.model.frame.view.result else "Play on"
            go_on = Key("space", label, self._wake, button=True, answers=True)
            return [go_on, replace(go_on, key="n", label="", button=False), *self.board.result_keys()]
        keys = super().table_keys()
        if not night.me:
            return keys
        # Space skips what was missed, so once more it mustn't make a move that can't be taken back for days.
        keys = [key for key in keys if not (key.key == "space" and key.move and not key.button)]
        if self._waiting:
            # Nothing can be skipped, and buttons for moves that can't be made would be in the way for days.
            keys = [key for key in keys if key.action != self.model.skip]
            keys = [replace(key, label="", button=False) if key.refusal else key for key in keys]
        if self._order_kinds:
            keys.append(Key("o", "Orders" if self._waiting else "orders", self._ask_order, button=self._waiting))
        if self._waiting and not night.me.credits and night.rules.rebuys and not self.client.seat.pauses:
            keys.append(Key("b", "Buy in after this hand", partial(self.client.pause, True), button=True))
        idle = self._waiting or night.phase is Phase.GATHERING
        if onward := self._next_table():
            keys.append(replace(onward, button=idle, label=onward.label if idle else "next"))
        elif not night.ended:
            keys.append(Key("j", "Lobby" if idle else "lobby", app_of(self).go_home, button=idle))
        return keys

    def _menu_items(self) -> list[Item]:
        pauses, bout = self.client.seat.pauses, GAMES[self.model.frame.night.game].bout
        pause = f"Don't pause after this {bout}" if pauses else f"Pause after this {bout}"
        orders = [Item("Standing orders", self._ask_order)] if self._order_kinds else []
        return [*orders, Item(pause, partial(self.client.pause, not pauses))]

    @property
    def _order_kinds(self) -> list[OrderKind]:
        frame = self.model.frame
        return [] if self.client.frames or frame.night.settled else kinds_for(frame.view)

    def _ask_order(self) -> None:
        ask_order(self.table_menu.dialogs, self.client, self.model.frame, self._order_kinds)
