"""A slow table, whose clock runs for days: it plays on with nobody at it, and keeps what each person has missed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from sabacc_tui.engine.steps import Illegal, Move, Play
from sabacc_tui.model.night import Phase, Player
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.saves import Slot
from sabacc_tui.table.chat import ChatLine
from sabacc_tui.table.frames import Frame, NewHand, Ticket
from sabacc_tui.table.looking_back import frames_of
from sabacc_tui.table.multiplayer import SlowTable
from sabacc_tui.table.orders import Order, OrderKind, kinds_for, order_from
from sabacc_tui.table.scoring import Scorer, mark_of
from sabacc_tui.table.sharing import GIVEN_UP, SharedClient, SharedHost
from sabacc_tui.table.slow_seat import SlowSeat

# The deadlines in a row that cost a person their seat.
MISSES = 3
# The most bouts that are played again for someone who comes back. Look back has the rest.
BOUTS_REPLAYED = 5


class SlowClient(SharedClient):
    _host: "SlowHost"
    takes_orders = True
    MOST_FRAMES = 3000

    def __init__(self, host: "SlowHost", person: str, name: str, watching: bool) -> None:
        super().__init__(host, person, name, watching)
        self.holds_results = not watching
        self.missed_chat: list[ChatLine] = []
        if self.player:
            self.frames.extend(host.missed_by(person))
            self.missed_chat = [line for line in self.earlier_chat if line.number > self.seat.heard]

    @property
    def seat(self) -> SlowSeat:
        return self._host.slow_seat(self.player)

    def seconds_left(self) -> dict[str, float]:
        seats, now = self._host.company.seats, self._host.now()
        return {player: max(seat.due - now, 0) for player, seat in seats.items() if seat.asked}

    def saw(self, frame: Frame) -> None:
        """Notes a frame that the player has been shown, so that they aren't shown it again."""
        self._host.change_seat(
            self.player,
            # It is worth a write only once they have caught up.
            save=not self.frames,
            seen=(frame.night.bouts, len(frame.view.log)),
            heard=self._host.company.next_number - 1,
            saw_question=self.seat.saw_question or frame.question is not None,
            saw_result=bool(frame.view.result) and frame.night.settled,
            saw_the_end=frame.night.ended,
        )

    def take_news(self) -> tuple[str, ...]:
        news = self.seat.news
        self._host.change_seat(self.player, news=())
        return news

    def give_order(self, frame: Frame, kind: OrderKind, limit: int = 0) -> None:
        """Gives an order, in place of any for the same questions. `frame` is the table as the player has it."""
        new = order_from(frame.view, frame.night.bouts, kind, limit)
        kept = (order for order in self.seat.orders if order.is_for_betting != new.is_for_betting)
        self._host.change_seat(self.player, orders=(*kept, new))

    def cancel_orders(self) -> None:
        self._host.change_seat(self.player, orders=())

    def pause(self, pauses: bool) -> None:
        """Has the next hand wait for this player, or not."""
        self._host.change_seat(self.player, pauses=pauses)


class SlowHost(SharedHost):
    table: SlowTable
    CLIENT = SlowClient

    def __init__(self, table: SlowTable, slot: Slot | None, scorer: Scorer | None = None) -> None:
        super().__init__(table, slot, scorer)
        # Nobody is "gone" from a slow table, where being away is usual.
        table.absent = {}
        table.pauses = lambda person: self.slow_seat(person).pauses
        # The time that deadlines are in, which stands still while the server is down.
        self.now: Callable[[], float] = monotonic
        # Tells a person who has lost their seat, when they are next on the server.
        self.write_to: Callable[[str, str], object] = lambda person, words: None
        self._resting = False

    def slow_seat(self, player: str | None) -> SlowSeat:
        return self.company.seats.get(player or "", SlowSeat())

    def change_seat(self, player: str | None, save: bool = True, **changes: Any) -> None:
        if not player or player not in self.company.seats:
            return
        if (seat := replace(self.slow_seat(player), **changes)) != self.slow_seat(player):
            self.company = replace(self.company, seats={**self.company.seats, player: seat})
            if save:
                self.save_again()

    @property
    def at_rest(self) -> bool:
        return self._resting and not self._woken.is_set()

    @property
    def awaited(self) -> bool:
        return any(not self.slow_seat(person.id).saw_the_end for person in self.table.night.people)

    @property
    def overdue(self) -> str | None:
        """Someone whose time has run out."""
        return next((one for one, seat in self.company.seats.items() if seat.asked and seat.due <= self.now()), None)

    def holds(self, person: str) -> bool:
        return any(one.id == person for one in self.table.night.people)

    def missed_by(self, person: str) -> list[Frame]:
        """The table as this person left it, and all that their seat has seen since."""
        night, seat = self.table.night, self.slow_seat(person)
        (bout, events), frames = seat.seen, []
        for number in range(max(bout + seat.saw_result, night.bouts - BOUTS_REPLAYED + 1, 1), night.bouts + 1):
            # A past bout whose file is lost is no reason to keep anyone from the table.
            with suppress(BadFile):
                save = self.table.save() if number == night.bouts else self.past(number)
                frames += frames_of(save, person, after=events if number == bout else 0)
        return frames if len(frames) > 1 else []

    def _come_in(self, person: str) -> None:
        self._keep_seats()

    def _note_gone(self, client: SharedClient) -> None:
        self.save_again()

    def release(self, player: str, why: str = GIVEN_UP, verb: str = "leaves") -> None:
        if self.table.night.ended:
            self.change_seat(player, saw_the_end=True)
        else:
            super().release(player, why, verb)

    def _keep_seats_at(self, rematch: SharedHost) -> None:
        """Keeps none, since a slow table begins by itself once its seats are taken."""

    def _timed(self) -> list[Ticket]:
        return []

    def _screens_ready(self) -> bool:
        return True

    def _question_of(self, person: str) -> str:
        table, night = self.table, self.table.night
        if night.phase is Phase.GATHERING or not (night.player(person).here and table.question(person)):
            return ""
        seat = table.seat_of(person)
        moves = sum(isinstance(step, Play) and step.seat == seat for step in table.bout.steps)
        return f"{mark_of(night)} {moves}"

    def _why_idle(self, person: Player) -> str:
        night, moderator = self.table.night, self.table.moderator
        if person.away:
            return "You are sitting out."
        if night.phase is Phase.GATHERING and moderator and self.table.waiting_for():
            starter = "you start it" if moderator == person.id else f"{night.player(moderator).name} says so"
            return f"It begins when it is full, or {starter}."
        return ""

    def _keep_seats(self) -> None:
        """Starts the clock of each new question. A newcomer has missed nothing."""
        seats, night = {}, self.table.night
        for person in night.people:
            seat = self.company.seats.get(person.id) or SlowSeat(
                seen=(night.bouts, len(self.table.bout.log(self.table.seat_of(person.id)))),
                heard=self.company.next_number - 1,
                saw_result=night.settled,
            )
            if (asked := self._question_of(person.id)) != seat.asked:
                seat = replace(seat, asked=asked, due=self.now() + self.room.clock, saw_question=False)
            seats[person.id] = replace(seat, idle=self._why_idle(person))
        self.company = replace(self.company, seats=seats)

    def _set_the_clocks(self) -> None:
        self._keep_seats()

    def _restart_the_clocks(self) -> None:
        for player in self.company.seats:
            self.change_seat(player, due=self.now() + self.room.clock)

    def _take(self, player: str, move: Move, question: Ticket | None) -> bool:
        answered = question is not None and question == self.table.question(player)
        if (taken := super()._take(player, move, question)) and answered:
            pauses = self.slow_seat(player).pauses and not isinstance(move, NewHand)
            self.change_seat(player, misses=0, pauses=pauses)
        return taken

    async def _step(self) -> bool:
        self._resting = False
        moved = await super()._step()
        # Before anything is shown, so that nobody is called to a question that an order answers.
        while self._follow_an_order():
            moved = True
        return moved or self.table.deal_if_due() or await self._miss_a_deadline()

    async def _wait(self) -> None:
        self._resting = True
        self.on_change()
        await super()._wait()

    def _follow_an_order(self) -> bool:
        """Makes or cancels one, and returns whether it did."""
        table = self.table
        for player, seat in self.company.seats.items():
            view = table.bout.view(table.seat_of(player))
            for order in seat.orders:
                if order.bout != table.night.bouts or order.kind not in kinds_for(view) or not self.holds(player):
                    self._cancel(player, order)
                    return True
                if why := order.upset(view):
                    self._cancel(player, order, f"Your order to {order.words} is cancelled. {why}")
                    return True
                if view.my_move and (move := order.move(view)):
                    self.change_seat(player, misses=0)
                    table.note_own_move(player)
                    return table.play(player, move, table.question(player))
        return False

    def _cancel(self, player: str, order: Order, *news: str) -> None:
        seat = self.slow_seat(player)
        self.change_seat(player, orders=tuple(one for one in seat.orders if one != order), news=(*seat.news, *news))

    async def _miss_a_deadline(self) -> bool:
        """Plays the whole turn of someone whose time has run out, since it may be made of several moves."""
        table, player = self.table, self.overdue
        if not (player and (question := table.question(player))):
            return False
        while question:
            move = await self._safe_move(player)
            # Their own move may have come in meanwhile, and it counts first.
            if any(ticket == question for *_, ticket in self._moves) or question != table.question(player):
                return True
            try:
                table.play(player, move, question)
            except Illegal:
                break
            question = None if table.night.settled else table.question(player)
        self._count_a_miss(player)
        return True

    def _count_a_miss(self, player: str) -> None:
        night, seat = self.table.night, self.slow_seat(player)
        if (misses := seat.misses + 1) < MISSES:
            news = f"You ran out of time, so the table moved for you: miss {misses} of the {MISSES} that cost a seat."
            self.change_seat(player, asked="", misses=misses, pauses=False, news=(news,))
            self._announce(f"{night.player(player).name} ran out of time, so the table moved.", player)
        elif not night.ended:
            why = f"You missed {MISSES} moves in a row at {night.name}, so your seat there was given up."
            if all(client.player != player for client in self.clients):
                self.write_to(player, why)
            self.release(player, why, "has run out of time, and leaves")
