"""The async host around a table: it owns pacing, saving and bot thinking."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Lock

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Illegal, Move, Play
from sabacc_tui.model.night import Note
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.saves import Save, Slot
from sabacc_tui.table import books
from sabacc_tui.table.frames import BuyIn, Frame, NewHand, Ticket
from sabacc_tui.table.looking_back import ReplayList, replay_of
from sabacc_tui.table.scoring import Scorer
from sabacc_tui.table.table import Table

log = logging.getLogger("sabacc")


class FrameSource:
    """Somewhere to watch frames from, with no say in them."""

    # Whether the table waits while a menu covers it, and whether friends share the keyboard.
    pauses, hot_seat = True, False
    # Whether the table deals by itself, so that a screen must keep each result until the player has seen it.
    holds_results = False
    # Whether it takes standing orders, so that a screen needn't make moves for the player.
    takes_orders = False

    def __init__(self) -> None:
        self.frames: deque[Frame] = deque()
        self.on_news: Callable[[], object] = lambda: None

    @property
    def save_error(self) -> str:
        return ""

    @property
    def save_replaced(self) -> str:
        return ""

    def play(self, move: Move, question: Ticket | None) -> None:
        """Does nothing, since nothing is ever asked here."""

    def catch_up(self) -> None:
        """Does nothing, since nobody is waiting."""

    def at_first_move(self) -> bool:
        """Whether this is one person's place at a real table, and they have yet to move in its bout."""
        return False

    def history(self) -> ReplayList:
        return ReplayList("hand", range(0), lambda number: ())


class TableClient(FrameSource):
    """One screen's place at a table. It is all that the screen gets: one player's frames in, their moves out."""

    def __init__(self, host: "Host", players: Sequence[str]) -> None:
        # With no players it is a spectator's, and with several they share a keyboard.
        super().__init__()
        self._host = host
        self.players, self.hot_seat = players, len(players) > 1
        self.player = None if self.hot_seat else next(iter(players), None)
        self.caught_up = False
        self._bout = 0

    @property
    def save_error(self) -> str:
        return self._host.save_error

    @property
    def save_replaced(self) -> str:
        return self._host.save_replaced

    def play(self, move: Move, question: Ticket | None) -> None:
        if self.player:
            self._host.submit(self.player, move, question)
            if isinstance(move, NewHand) and not self._may_buy_in(self.player):
                # One of them deals for all.
                for friend in self.players:
                    if friend != self.player:
                        self._host.submit(friend, NewHand(), self._host.table.question(friend))

    def history(self) -> ReplayList:
        """The finished bouts, to replay. At a shared keyboard anyone may be looking, so only face-up cards show."""
        night, viewer = self._host.table.night, None if self.hot_seat else self.player
        return ReplayList("hand", night.finished, lambda bout: replay_of(self._host.past(bout), viewer))

    def at_first_move(self) -> bool:
        table = self._host.table
        movers = {step.seat for step in table.bout.steps if isinstance(step, Play) and not isinstance(step.move, Ante)}
        return not self.hot_seat and table.seat_of(self.player) not in movers

    def _may_buy_in(self, player: str) -> bool:
        return not self._host.table.frame(player).refusal(BuyIn())

    def show(self, event: Event | None) -> None:
        table = self._host.table
        if self.hot_seat and self._bout != table.night.bouts:
            # Nobody sees a new deal until they have asked to.
            self._bout, self.player = table.night.bouts, None
        if not event or event.seen_by(table.seat_of(self.player)):
            self.frames.append(self._frame(self.player, event))
            self.caught_up = False
        # Before the first step the dealer is asked for an ante that the table names by itself.
        begun = table.bout.steps or table.night.settled
        if self.hot_seat and begun and not event and (asked := [p for p in self.players if table.question(p)]):
            self._pass_among(asked)

    def _frame(self, player: str | None, event: Event | None = None) -> Frame:
        """This player's frame. Between bouts at a shared keyboard all are looking, so unshown cards stay face down."""
        table = self._host.table
        frame = table.frame(player, event)
        return replace(frame, view=table.bout.view(None)) if self.hot_seat and table.night.settled else frame

    def _pass_among(self, asked: list[str]) -> None:
        # Between bouts, anyone who is broke chooses first, and then the dealer.
        table = self._host.table
        frames = {player: self._frame(player) for player in asked}
        settled = table.night.settled
        taker = min(
            asked, key=lambda p: (not self._may_buy_in(p), not (settled and frames[p].night.my_deal), p != self.player)
        )
        if taker != self.player:
            self.player = taker
            self.frames[-1] = replace(self.frames[-1], question=None)
            self.frames.append(replace(frames[taker], handover=frames[taker].view.secret))

    def catch_up(self) -> None:
        """Tells the host that everything has been shown, so the bots may go on."""
        self.caught_up = True
        self._host.wake()


class Host:
    def __init__(self, table: Table, slot: Slot | None, scorer: Scorer | None = None) -> None:
        self.table = table
        self.slot = slot
        self.scorer = scorer
        self.clients: list[TableClient] = []
        self.save_error = ""
        # It stands until a person's next move, so that quick bots can't hurry it off the screen.
        self.save_replaced = ""
        # A busy server holds its bots back with this.
        self.wait_for_spare_time: Callable[[], Awaitable[None]] = partial(asyncio.sleep, 0)
        self._moves: deque[tuple[str, Move, Ticket | None]] = deque()
        self._woken = asyncio.Event()
        self._writing = Lock()
        self._closed = False
        table.on_event = self._show

    def seat(self, *players: str) -> TableClient:
        client = TableClient(self, players)
        client.show(None)
        self.clients.append(client)
        return client

    def past(self, bout: int) -> Save:
        if bout == self.table.night.bouts and self.table.bout.result:
            return self.table.save()
        if save := self.table.unarchived.get(bout):
            return save
        if not self.slot:
            raise BadFile("The history", "It is not kept for this table.")
        return self.slot.past(bout)

    def submit(self, player: str, move: Move, question: Ticket | None) -> None:
        self.save_replaced = ""
        self._moves.append((player, move, question))
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Take one move at a time, and have it on the disk before the next."""
        self.table.advance()
        await self._publish()
        while True:
            self._woken.clear()
            if await self._step():
                await self._publish()
            else:
                await self._wait()

    async def _step(self) -> bool:
        """Takes a waiting move, or else plays a bot's, and returns whether there is anything new to show."""
        while self._moves:
            if self._take(*self._moves.popleft()):
                return True
        if (bot := self.table.bot_to_move()) and self._screens_ready():
            question, think = self.table.question(bot), self.table.bot_task(bot)
            await self.wait_for_spare_time()
            move = await asyncio.to_thread(think)
            # A person who has come back meanwhile makes their own move.
            if self.table.bot_to_move() == bot:
                self.table.play(bot, move, question)
            return True
        return False

    def _screens_ready(self) -> bool:
        return all(client.caught_up for client in self.clients)

    async def _wait(self) -> None:
        await self._woken.wait()

    def close(self) -> None:
        """Takes any last move, saves and gives up the lock. Call it once `run` is cancelled."""
        while self._moves:
            self._take(*self._moves.popleft())
        self.save_now(last=True)

    def save_now(self, last: bool = False) -> None:
        """Save without a thread."""
        self._score()
        trouble = self._write(self.table.save(), dict(self.table.unarchived), last)
        self._hear_slot()
        self.save_error = trouble

    def _take(self, player: str, move: Move, question: Ticket | None) -> bool:
        # The screen asked the same view first, so a refusal here is a move that came too late.
        with suppress(Illegal):
            return self.table.play(player, move, question)
        return False

    def _show(self, event: Event | None) -> None:
        for client in self.clients:
            client.show(event)

    def _tell_clients(self) -> None:
        for client in self.clients:
            client.on_news()

    async def _publish(self) -> None:
        self._show(None)
        self._tell_clients()
        self._score()
        finished = dict(self.table.unarchived)
        trouble = await asyncio.to_thread(self._write, self.table.save(), finished)
        if not trouble:
            for number in finished:
                del self.table.unarchived[number]
        if self._hear_slot():
            self._show(None)
            self._tell_clients()
        if trouble != self.save_error:
            self.save_error = trouble
            self._tell_clients()

    def _hear_slot(self) -> bool:
        """Pass on what has happened to the night's files, and return whether anything has."""
        if not (self.slot and self.slot.notices):
            return False
        night, name = self.table.night, self.slot.new_name or self.table.night.name
        for notice in self.slot.notices:
            if night.room:
                # A server's files are its host's business.
                log.warning("%s: %s", self.slot.file, notice)
            elif Note(notice) not in night.notes:
                night = books.noted(night, Note(notice))
        if name != night.name and not night.room:
            self.save_replaced = (
                f"Another copy of {night.name} has replaced its file, so nothing was saved over that. "
                f"Both are in Saved games, and this one goes on as {name}."
            )
        self.slot.notices.clear()
        self.table.night = replace(night, name=name)
        return True

    def _score(self) -> None:
        if self.scorer:
            self.scorer.note()

    def _saved(self, save: Save) -> None:
        """A hook that runs once a save is on the disk, for a host that has more to write."""

    def _write(self, save: Save, finished: dict[int, Save], last: bool = False) -> str:
        """Writes the scores and the save, and returns what went wrong, if anything did."""
        with self._writing:
            if self._closed or not self.slot:
                return self.save_error
            if self.scorer:
                # Before the save: a crash in between replays the hand, which then counts no second time.
                self.scorer.write(last)
            try:
                self.slot.write(save, finished)
                self._saved(save)
            except OSError as error:
                return f"The game can't be saved: {cause(error)}."
            except BadFile as error:
                return f"The game can't be saved. {error.faults[0]}"
            finally:
                if last:
                    self._closed = True
                    self.slot.release()
            return ""
