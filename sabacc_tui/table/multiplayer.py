"""A table on a server, where people come and go, and may keep each other waiting."""

from dataclasses import replace

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.model.night import Night, Phase, TableOptions
from sabacc_tui.table import books, seating
from sabacc_tui.table.frames import Ticket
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
