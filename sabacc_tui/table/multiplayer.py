"""A table on a server, where people come and go, and may keep each other waiting."""

from collections.abc import Callable
from dataclasses import replace

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import Night, Phase, Player, TableOptions
from sabacc_tui.table import books, seating
from sabacc_tui.table.frames import NewHand, Ticket
from sabacc_tui.table.table import Table


class MultiplayerTable(Table):
    def on_the_clock(self) -> list[Ticket]:
        """The questions that keep another person waiting."""
        people = [person.id for person in self._people_here()]
        if len(people) < 2:
            return []
        if self.night.awaits_deal and not self._ready:
            # Nobody has asked for a hand, but nobody can while it takes a rebuy to deal one.
            stuck = self.rules.rebuys and not self.night.can_deal
            people = [person for person in people if stuck and not self.night.player(person).credits]
        return [ticket for person in people if (ticket := self.question(person))]

    @property
    def moderator(self) -> str | None:
        """Who has the say at a shared table: its opener, or while they are gone the next person."""
        if not (room := self.night.room):
            return None
        people = sorted(self.night.people, key=lambda one: (one.id in self.absent, one.away, one.id != room.opener))
        return people[0].id if people else None

    def ask_again(self, player: str, question: Ticket | None) -> Ticket | None:
        """A new ticket for a question whose answer came to nothing, since a screen answers each ticket once."""
        if question != (player, self._answers[player]):
            return None
        self._answers[player] += 1
        return player, self._answers[player]

    def note_own_move(self, player: str) -> None:
        if player in self.night.yet_to_move:
            self.night = replace(self.night, yet_to_move=tuple(one for one in self.night.yet_to_move if one != player))

    def change_room(self, room: TableOptions) -> None:
        """Changes the table's options. Whoever was ready had agreed to other terms, and is asked again."""
        self.night = replace(self.night, room=room)
        self._ready.clear()

    def join_refusal(self, player: str) -> str | None:
        return "The night is over." if self.night.ended else self.format.join_refusal(self.night, player)

    def join(self, player: str, name: str) -> None:
        if reason := self.join_refusal(player):
            raise Illegal(reason)
        night = seating.join(self.night, player, name, self.rules.starting_credits)
        if not (night.player(player).credits or self.rules.rebuys):
            raise Illegal("You have no credits left here, and the house rules allow no rebuys. You can watch.")
        self._reseat(night)

    def leave(self, player: str) -> None:
        self._ready.pop(player, None)
        self.night = self.format.leave(self.night, player, self.unstaked(player), self.rules)
        if self.format.is_played_out(self.night):
            self._end_if_decided()
        self._reseat(self.night)

    def set_away(self, player: str, away: bool) -> None:
        if away:
            self._ready.pop(player, None)
        self._reseat(books.with_player(self.night, replace(self.night.player(player), away=away)))

    def _reseat(self, night: Night) -> None:
        self.night = night
        if night.phase is Phase.GATHERING and night.can_deal:
            # Nothing has been dealt yet, so the seats change at once.
            self._begin_bout(books.take_seats(night))
        self._deal_if_all_are_ready()


class SlowTable(MultiplayerTable):
    """A table that deals by itself, and between hands asks only those who have something to decide."""

    # Whether a person wants the next hand to wait for them.
    pauses: Callable[[str], bool] = staticmethod(lambda person: False)

    def waiting_for(self) -> list[str]:
        if not self.night.awaits_deal:
            return super().waiting_for()
        return [person.id for person in self._people_here() if person.id not in self._ready and self._decides(person)]

    def _decides(self, person: Player) -> bool:
        if self.night.phase is Phase.GATHERING:
            return person.id == self.moderator and not self._ready and any(one.bot for one in self.night.seated)
        if self.night.knockout:
            return self.pauses(person.id)
        if not self.night.can_deal:
            return self.rules.rebuys and not person.credits
        # With no person in play, the bots would go on for ever.
        if not any(one.credits for one in self._people_here()):
            return True
        seat = self.seat_of(person.id)
        just_broke = not person.credits and seat is not None and bool(self.bout.setup.seats[seat - 1].credits)
        return self.pauses(person.id) or (just_broke and self.rules.rebuys)

    def _deal_if_all_are_ready(self) -> None:
        """Leaves the deal to `deal_if_due`, so that the last result is shown first."""

    def deal_if_due(self) -> bool:
        night = self.night
        still_in = [person for person in night.people if not person.place]
        # While everyone who is still in sits out, the table waits for one of them.
        paused = bool(still_in) and not any(person.here for person in still_in)
        if paused or self.waiting_for() or not (night.awaits_deal and night.can_deal and night.people):
            return False
        if not (dealer := books.next_dealer(night)).bot:
            self._ready.setdefault(dealer.id, NewHand())
        self._begin_bout(self.format.begin(self._after_talk()))
        self.advance()
        return True
