"""A table that several screens share: coming and going, and keeping everybody in step."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from time import monotonic, time
from typing import ClassVar, NamedTuple

from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.steps import Illegal, Move
from sabacc_tui.model.night import LONGEST_CLOCK, Phase, TableOptions, clock_words
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.storage.saves import Save, Slot
from sabacc_tui.table import books
from sabacc_tui.table.chat import REMARK_LENGTH, REMARKS_KEPT, ChatLimit, ChatLine, Company, Remark
from sabacc_tui.table.frames import NewHand, NightMove, Ticket
from sabacc_tui.table.host import Host, TableClient
from sabacc_tui.table.multiplayer import MultiplayerTable
from sabacc_tui.table.names import unlike
from sabacc_tui.table.scoring import Scorer
from sabacc_tui.table.table import Table
from sabacc_tui.table.turn_clock import TurnClock
from sabacc_tui.text import clean

REMOVED = "You have been removed from that table, and can't go back to it."
GIVEN_UP = "Your seat was given up while you were away. Join again, and you have the same credits."
# Seconds that bots wait for the slowest screen.
SCREEN_WAIT = 3.0
# With no clock, seconds that someone must have been gone before a bot may finish their hand.
ABANDONED = 600

log = logging.getLogger("sabacc")


def notify(screen: Callable[[], object]) -> None:
    """Calls a screen and logs any fault, which must not stop a table or keep the news from the others."""
    try:
        screen()
    except Exception:
        log.exception("A screen failed to take its news.")


class Neighbour(NamedTuple):
    """Another person at the table, as one screen has them."""

    id: str
    name: str
    watching: bool
    # Watching, playing, gone or sitting out.
    doing: str
    muted: bool

    @property
    def words(self) -> str:
        return f"{self.name}, {self.doing}{', muted' if self.muted else ''}"


class SharedClient(TableClient):
    _host: "SharedHost"
    pauses = False
    # A screen with this many frames still to show skips to the present.
    MOST_FRAMES = 500

    def __init__(self, host: "SharedHost", person: str, name: str, watching: bool) -> None:
        super().__init__(host, [] if watching else [person])
        self.person, self.name = person, name
        # What was said before they came, and what has been said since that the screen has yet to take.
        self.earlier_chat = host.chat_for(person, self.player)
        self.remarks: deque[Remark] = deque(maxlen=REMARKS_KEPT)
        # Why this place at the table is gone, once it is.
        self.dismissed = ""
        # It has kept the bots waiting too long, and they won't wait again until it has caught up.
        self.lagging = False

    def show(self, event: Event | None) -> None:
        if not event and len(self.frames) >= self.MOST_FRAMES:
            self.frames.clear()
        super().show(event)

    def catch_up(self) -> None:
        self.lagging = False
        super().catch_up()

    def seconds_left(self) -> dict[str, float]:
        """The seconds left to each player whose clock is running."""
        now, full = monotonic(), self._host.room.clock
        return {player: min(max(end - now, 0), full) for (player, _), end in self._host.running().items()}

    @property
    def has_answered(self) -> bool:
        """Whether a move of theirs is waiting for the host."""
        return any(player == self.player for player, *_ in self._host._moves)

    @property
    def speaker(self) -> str:
        """Their name in the chat."""
        return self.name if self.player else f"{self.name} (watching)"

    def say(self, words: str) -> None:
        self._host.hear(self, words)

    def tell(self, words: str) -> None:
        """Shows a remark from the house on this screen alone."""
        self.remarks.append(Remark("", words))
        notify(self.on_news)

    def hears(self, person: str) -> bool:
        return self._host.company.hears(self.person, person)

    def mute(self, person: str, muted: bool = True) -> None:
        self._host.change_company(self._host.company.with_mute(self.person, person, muted))

    @property
    def watchers(self) -> int:
        return len(self._host.watchers)

    def neighbours(self) -> list[Neighbour]:
        night = self._host.table.frame(None).night
        people = [(one.id, one.name, False, night.whereabouts(one) or "playing") for one in night.seated if not one.bot]
        people += [(client.person, client.name, True, "watching") for client in self._host.watchers]
        return [Neighbour(*one, muted=not self.hears(one[0])) for one in people if one[0] != self.person]

    def removal_refusal(self, person: str) -> str | None:
        table = self._host.table
        if not table.moderator:
            return "The table has closed."
        if self.player != table.moderator:
            return f"That is up to {table.night.player(table.moderator).name}."
        if person == self._host.room.opener and self._host.holds(person):
            return "They opened this table."
        return self.unseating_refusal(person) if self._host.holds(person) else None

    def unseating_refusal(self, player: str) -> str | None:
        """Why this player can't be unseated now. In mid-hand it would fold their cards, unless they are sitting out."""
        night = self._host.table.frame(self.player).night
        if night.me == night.moderator and not night.change_refusal:
            if night.player(player).away or self._host.has_abandoned(player):
                return None
            if player in night.absent and not (night.between or self._host.room.clock):
                return f"Once they have been gone for {ABANDONED // 60} minutes, a bot can finish their hand."
        return night.moderating_refusal

    def remove(self, person: str) -> None:
        if not self.removal_refusal(person):
            self._host.remove(person)

    def come_back(self) -> None:
        if self.player:
            self._host.set_away(self.player, False)

    def sit_out(self) -> None:
        if self.player:
            self._host.set_away(self.player, True)

    def leave(self) -> None:
        self.detach(quietly=True)
        if self.player:
            self._host.release(self.player)

    def detach(self, quietly: bool = False) -> None:
        self._host.unseat(self, quietly)

    def change_room(self, clock: int | None = None, coach: bool | None = None) -> None:
        """Sets the table's clock or coach, or raises `Illegal` if its rules can't change now."""
        room = self._host.room
        if reason := self._host.table.frame(self.player).night.moderating_refusal:
            raise Illegal(reason)
        clock = room.clock if clock is None else min(max(clock, 0), LONGEST_CLOCK)
        self._host.change_room(replace(room, clock=clock, coach=room.coach if coach is None else coach))

    def free_seat(self, player: str) -> None:
        table = self._host.table
        idle = self._host.holds(player) and (player in table.absent or table.night.player(player).away)
        if idle and not self.unseating_refusal(player):
            self._host.release(player)


class SharedHost(Host):
    table: MultiplayerTable
    CLIENT: ClassVar[type[SharedClient]] = SharedClient

    def __init__(self, table: Table, slot: Slot | None, scorer: Scorer | None = None) -> None:
        super().__init__(table, slot, scorer)
        self.clock, self.company, self._chat_limit = TurnClock(), Company(), ChatLimit()
        self.last_visit = monotonic()
        # Once the night has ended, the table that follows it.
        self.rematch: SharedHost | None = None
        # Called when what a lobby says of this table may have changed.
        self.on_change: Callable[[], object] = lambda: None
        # Called after each try at saving that left the disk behind.
        self.on_unwritten: Callable[[], object] = lambda: None
        # Why a person can't have one more seat at a table with these options.
        self.seat_refusal: Callable[[str, TableOptions], str | None] = lambda person, room: None
        # Whether the server's host has muted a person.
        self.is_muted: Callable[[str], bool] = lambda person: False
        # Whether some words have a person's own code in them.
        self.holds_secret: Callable[[str, str], bool] = lambda person, words: False
        # Brings the server's books up to a save, in the thread that wrote it.
        self.keep_books: Callable[[Save, Company], object] = lambda save, company: None
        self._in_books: tuple[object, ...] = ()
        self._books_error = ""
        self._changed = False
        # The position that the screens were last sent, and since when the bots have waited for them.
        self._shown, self._waiting_since = self._position, monotonic()
        self.table.absent = dict.fromkeys((person.id for person in table.night.people), monotonic())

    @property
    def room(self) -> TableOptions:
        assert self.table.night.room
        return self.table.night.room

    @property
    def unwritten(self) -> str:
        """Why the disk is behind this table, if it is."""
        if self.save_error:
            return self.save_error
        if reason := self._books_error or (self.scorer and self.scorer.error):
            return f"Its results can't be written: {reason}."
        return ""

    def save_again(self) -> None:
        self._changed = True
        self.wake()

    def _saved(self, save: Save) -> None:
        # A night is the same from one move of a bout to the next, so most moves cost the books nothing.
        if (state := (save.night, self.company)) == self._in_books:
            return
        try:
            self.keep_books(save, state[1])
        except OSError as error:
            self._in_books, self._books_error = (), cause(error)
        else:
            self._in_books, self._books_error = state, ""

    @property
    def shared_clients(self) -> list[SharedClient]:
        return [client for client in self.clients if isinstance(client, SharedClient)]

    @property
    def watchers(self) -> list[SharedClient]:
        return [client for client in self.shared_clients if not client.player]

    @property
    def at_rest(self) -> bool:
        """Whether it has nothing to do while nobody is at it."""
        return True

    @property
    def awaited(self) -> bool:
        """Whether somebody who isn't here has yet to see how the night ends."""
        return False

    def holds(self, person: str) -> bool:
        return not self.table.night.ended and any(one.id == person for one in self.table.night.people)

    def has_abandoned(self, person: str) -> bool:
        """Whether they have been gone for long from a table that has no clock to move for them."""
        return not self.room.clock and monotonic() - self.table.absent.get(person, monotonic()) >= ABANDONED

    def has_room_for(self, person: str) -> bool:
        return person not in self.company.removed and not self.table.join_refusal(person)

    def admit(self, person: str, name: str, watching: bool = False) -> SharedClient:
        """Lets a person in: to their old seat, a bot's, or a place to watch from."""
        if person in self.company.removed:
            raise Illegal(REMOVED)
        name = unlike(clean(name) or NAMELESS, self._names_but(person))
        if not watching:
            if not (returning := self.holds(person)):
                if reason := self.seat_refusal(person, self.room):
                    raise Illegal(reason)
                self.table.join(person, name)
            self._come_in(person)
            name = self.table.night.player(person).name
            self._announce(f"{name} {'is here' if returning else 'joins the table'}.")
        client = self.CLIENT(self, person, name, watching)
        client.show(None)
        self.clients.append(client)
        if watching:
            self._tell_clients()
        self.on_change()
        return client

    def _come_in(self, person: str) -> None:
        if self.table.night.player(person).away:
            self.table.set_away(person, False)
        if not self.attended:
            self._waiting_since = monotonic()
        self.table.absent.pop(person, None)
        self.table.played_for.discard(person)
        self.clock.forgive(person)

    def offer_rematch(self, rematch: "SharedHost", name: str) -> None:
        self.rematch = rematch
        rematch.change_company(Company(mutes=self.company.mutes, removed=self.company.removed))
        self._keep_seats_at(rematch)
        self._remark(Remark("", f"{name} has opened a rematch."))

    def _keep_seats_at(self, rematch: "SharedHost") -> None:
        """Keeps a seat for each player who is still here, until they take it or go."""
        for client in self.shared_clients:
            person = client.person
            if client.player and not self.seat_refusal(person, rematch.room) and rematch.has_room_for(person):
                rematch.table.join(person, client.name)
                rematch.table.absent[person] = monotonic()

    def _names_but(self, person: str) -> list[str]:
        night = self.table.night
        players = [one.name for one in (*night.players, *night.left) if one.id != person]
        return [*players, *(client.name for client in self.watchers if client.person != person)]

    def unseat(self, client: SharedClient, quietly: bool) -> None:
        """Drops a screen that has gone, and keeps its seat."""
        if client not in self.clients:
            return
        self.clients.remove(client)
        self._chat_limit.forget_the_quiet()
        self.wake()
        if client.player:
            self.last_visit = monotonic()
            if (
                not quietly
                and self.holds(client.player)
                and all(other.player != client.player for other in self.clients)
            ):
                self._note_gone(client)
            if self.rematch and client.player in self.rematch.table.absent:
                self.rematch.release(client.player)
        else:
            self._tell_clients()
        self.on_change()

    def _note_gone(self, client: SharedClient) -> None:
        self.table.absent[client.person] = monotonic()
        self._announce(f"{client.name} has gone. The seat is kept.")

    def remove(self, person: str) -> None:
        """A player or a watcher goes, and stays out."""
        self.change_company(self.company.with_removal(person))
        for client in self.watchers:
            if client.person == person:
                self._send_away(client, REMOVED)
                self._announce(f"{client.name} is removed from the table.")
        self.release(person, REMOVED, "is removed from")

    def release(self, player: str, why: str = GIVEN_UP, verb: str = "leaves") -> None:
        if not self.holds(player):
            return
        name = self.table.night.player(player).name
        if self.has_abandoned(player) and not self.table.night.player(player).away:
            # Folding for them would hand the pot to whoever freed the seat.
            self.table.played_for.add(player)
        self.table.leave(player)
        self.table.absent.pop(player, None)
        self.clock.forgive(player)
        self.dismiss(why, player)
        self._announce(f"{name} {verb} the table.")
        self.on_change()

    def dismiss(self, why: str, player: str | None = None) -> None:
        """Send one player's screens away, or all of them."""
        for client in self.shared_clients:
            if player in (None, client.player):
                self._send_away(client, why)

    def _send_away(self, client: SharedClient, why: str) -> None:
        self.clients.remove(client)
        client.dismissed = why
        notify(client.on_news)

    def set_away(self, player: str, away: bool) -> None:
        if self.holds(player) and self.table.night.player(player).away != away:
            self.table.set_away(player, away)
            self.clock.forgive(player)
            words = f"{self.table.night.player(player).name} {'sits out' if away else 'is back'}."
            self._announce(words, player, "" if away else "You are back.")

    def change_room(self, room: TableOptions) -> None:
        if reason := self.table.format.room_refusal(room):
            raise Illegal(reason)
        if (old := self.room) == room:
            return
        if old.slow and not room.slow:
            raise Illegal("A slow table can't turn live, since those who are away would run out of time.")
        if room.slow and not old.slow:
            for person in self.table.night.people:
                if self.seat_refusal(person.id, room):
                    raise Illegal(f"{person.name} has as many slow tables as one person can.")
        self.table.change_room(room)
        if room.clock != old.clock:
            self._restart_the_clocks()
            self._announce(f"The turn clock is {clock_words(room.clock).lower()}.")
        if room.coach != old.coach:
            self._announce(f"The coach is {'allowed' if room.coach else 'sent away'}.")
        self.on_change()

    def _restart_the_clocks(self) -> None:
        self.clock.deadlines.clear()

    def hear(self, client: SharedClient, words: str) -> None:
        if not (words := clean(words, REMARK_LENGTH)):
            return
        if self.is_muted(client.person):
            raise Illegal("The server's host has muted you, so nobody would see that.")
        if client not in self.clients:
            return
        self._chat_limit.spend(client.person)
        if self.holds_secret(client.person, words):
            raise Illegal("That has your code in it, which is a secret, so it wasn't sent.")
        remark = Remark(client.speaker, words)
        night, bout = self.table.night, self.table.bout
        number, title = self.company.next_number, books.bout_title(bout.setup, night.brawling)
        line = ChatLine(number, client.person, remark.speaker, words, night.bouts, title, len(bout.events), time())
        self.change_company(self.company.with_line(line))
        self._remark(remark, client.person)

    def chat_for(self, person: str, player: str | None) -> list[ChatLine]:
        """The chat that they hear. In this bout's, only the events that their seat saw are counted."""
        seat, events = self.table.seat_of(player), self.table.bout.events
        seen = [0, *accumulate(bool(event.seen_by(seat)) for event in events)]
        lines = (line for line in self.company.chat if self.company.hears(person, line.person))
        return [line._replace(events=seen[min(line.events, len(events))]) for line in lines]

    def change_company(self, company: Company) -> None:
        self.company = company
        self.save_again()

    def _announce(self, words: str, about: str = "", own: str = "") -> None:
        """Makes a remark from the house. The player whom it is `about` gets their `own` words instead, if any."""
        for client in self.shared_clients:
            if told := own if client.player == about else words:
                client.remarks.append(Remark("", told))
        self._tell_clients()
        self.save_again()

    def _remark(self, remark: Remark, person: str = "") -> None:
        for client in self.shared_clients:
            if client.hears(person):
                client.remarks.append(remark)
        self._tell_clients()

    @property
    def attended(self) -> bool:
        return any(client.player for client in self.clients)

    @property
    def _position(self) -> tuple[int, int]:
        return self.table.night.bouts, len(self.table.bout.steps)

    def running(self) -> dict[Ticket, float]:
        """When each clock that is running now runs out."""
        return self.clock.running(self._timed())

    def _timed(self) -> list[Ticket]:
        return self.table.on_the_clock() if self.attended and self.room.clock else []

    def _tell_clients(self) -> None:
        for client in self.shared_clients:
            notify(client.on_news)

    def _screens_ready(self) -> bool:
        if self._shown != self._position:
            return False
        clients = [client for client in self.shared_clients if client.player]
        if monotonic() - self._waiting_since >= SCREEN_WAIT:
            for client in clients:
                client.lagging = not client.caught_up
            return bool(clients)
        prompt = [client.caught_up for client in clients if not client.lagging]
        return bool(prompt) and all(prompt)

    def _take(self, player: str, move: Move, question: Ticket | None) -> bool:
        if super()._take(player, move, question):
            self.clock.forgive(player)
            if not isinstance(move, NightMove):
                self.table.note_own_move(player)
            return True
        if again := self.table.ask_again(player, question):
            self.clock.carry_over(question, again)
        return bool(again)

    async def _step(self) -> bool:
        late = next((ticket for ticket, end in self.running().items() if end <= monotonic()), None)
        if self._moves or not late:
            # Play comes before news, so that no stream of comings and goings can hold it up.
            return await super()._step() or self._changed
        await self._time_out(late)
        return True

    async def _safe_move(self, player: str) -> Move:
        return await asyncio.to_thread(self.table.bot_task(player))

    async def _time_out(self, late: Ticket) -> None:
        player = late[0]
        move = await self._safe_move(player)
        # Their own move may have come in meanwhile, and it counts first.
        if late not in self.running() or any(ticket == late for *_, ticket in self._moves):
            return
        # Being slow to ask for the first deal is no miss.
        last = self.table.night.phase is not Phase.GATHERING and self.clock.miss(player)
        last = last or (player in self.table.absent and isinstance(move, NewHand))
        # Somebody who is about to sit out is not dealt in first.
        moved = not (last and isinstance(move, NewHand)) and super()._take(player, move, late)
        if self.holds(player):
            words = "ran out of time, so the table moved." if moved else "ran out of time."
            self._announce(f"{self.table.night.player(player).name} {words}", player, f"You {words}")
        if last or not moved:
            self.set_away(player, True)

    async def _wait(self) -> None:
        alarms = [*self.running().values()]
        if self.attended and self.table.bot_to_move():
            alarms.append(self._waiting_since + SCREEN_WAIT)
        with suppress(TimeoutError):
            async with asyncio.timeout(min(alarms) - monotonic() if alarms else None):
                await super()._wait()

    async def _publish(self) -> None:
        self._changed = False
        if self._shown != self._position:
            self._shown, self._waiting_since = self._position, monotonic()
        self._set_the_clocks()
        if self.table.night.settled:
            self.on_change()
        before = self.unwritten
        await super()._publish()
        if self.unwritten:
            self.on_unwritten()
        if self.unwritten != before:
            log.warning("%s: %s", self.table.night.name, self.unwritten or "It is all on the disk again.")

    def _set_the_clocks(self) -> None:
        # Sitting out and coming straight back buys no time.
        out = [self.table.question(one.id) for one in self.table.night.people if one.away and self.attended]
        self.clock.start(self._timed(), self.room.clock + self.table.bout.view(None).grace, paused=out)
