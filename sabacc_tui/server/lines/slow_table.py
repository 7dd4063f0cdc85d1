"""A slow table in lines: what was missed, the time left, standing orders, and the way to the next table."""

from dataclasses import replace

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Command
from sabacc_tui.server.lines.table import SharedLineTable
from sabacc_tui.server.loaded_tables import table_id_of
from sabacc_tui.server.table_dialogs import ask_order
from sabacc_tui.table.orders import kinds_for, orders_words
from sabacc_tui.table.slow import SlowClient
from sabacc_tui.text import time_left


class SlowLineTable(SharedLineTable):
    source: SlowClient

    def greet(self, tip: str) -> None:
        super().greet(tip)
        if len(self.source.frames) > 1 or self.source.missed_chat:
            self.console.say("Since you left:")
            self.repeat_chat(self.source.missed_chat)

    def say_news(self) -> None:
        self.console.say(*self.source.take_news())
        super().say_news()
        self.source.saw(self.frame)

    def question(self) -> Ask:
        ask = super().question()
        return replace(ask, words=f"{self._time_left()} {ask.words}".strip())

    def _time_left(self) -> str:
        left = self.source.seconds_left().get(self.source.person)
        return "" if left is None else f"{time_left(left)} left."

    def waiting_words(self) -> str:
        night = self.frame.night
        if not night.me or night.me.away:
            return super().waiting_words()
        words = self.source.seat.idle or super().waiting_words()
        return words and f"{words} You need not wait here: type next, or lobby."

    def own_commands(self) -> dict[str, Command]:
        commands = super().own_commands() | {"next": Command("another table that needs you", lambda _: self._next())}
        if self.frame.night.me:
            commands["orders"] = Command("standing orders", lambda _: self._orders())
            commands["pause"] = Command("having the next deal wait for you, or not", lambda _: self._pause())
        return commands

    def _next(self) -> str:
        if not (own := self.joining.registry.slow.next_for(self.source.person, table_id_of(self.host))):
            return "No other table needs you."
        self.joining.join_by_id(own.id)
        return ""

    async def _orders(self) -> str:
        if self.frame.night.settled or not (kinds := kinds_for(self.frame.view)):
            return "There is no order to give just now."
        ask_order(self.dialogs, self.source, self.frame, kinds)
        await self.settle(lambda: orders_words(self.source.seat.orders))
        return ""

    def _pause(self) -> str:
        self.source.pause(pauses := not self.source.seat.pauses)
        return f"The table {'will' if pauses else 'will not'} pause after this {GAMES[self.frame.night.game].bout}."
