"""Each seat rolls a hidden die, and keeps it or rolls again. The first of the highest takes a chip from each."""

from dataclasses import dataclass, replace

from sabacc_tui.engine.bout import Bout, Ending, Event, Result, Status, View
from sabacc_tui.engine.credits import CHIP
from sabacc_tui.engine.house_rules import Rules, rule
from sabacc_tui.engine.steps import Die, Move
from sabacc_tui.schema import IntField


@dataclass(frozen=True)
class HighRollRules(Rules):
    tiny_sides: int = rule(6, IntField(4, 20), "Sides", "The sides of each seat's die.")


class Keep(Move): ...


class Reroll(Move): ...


@dataclass(frozen=True)
class Rolled(Event):
    seat: int
    face: int | None

    def seen_by(self, seat):
        return self if seat == self.seat else replace(self, face=None)

    def tell(self, voice):
        return f"{voice.does(self.seat, 'roll')} {self.face or 'in secret'}."


@dataclass
class ThrowView(View):
    face: int | None

    @property
    def sides(self):
        return self.setup.rules.of(HighRollRules).tiny_sides

    def credits(self, seat):
        return (self.result.seats[seat] if self.result else self.setup.seats[seat - 1]).credits

    def moves(self):
        return [Keep(), Reroll()] if self.my_move else []

    def objection(self, move):
        return None if move in self.moves() else "Keep your die, or roll again."

    def safe_move(self):
        return Keep()


class Throw(Bout):
    def __init__(self, setup):
        super().__init__(setup)
        self.sides = setup.rules.of(HighRollRules).tiny_sides
        self.faces = {seat: None for seat in setup.names if setup.seats[seat - 1].credits}
        self._start(self._throw())

    def _throw(self):
        for seat in self.faces:
            yield from self._roll(seat)
        for seat in self.faces:
            if (yield seat) == Reroll():
                yield from self._roll(seat)
        self._finish()

    def _roll(self, seat):
        self.faces[seat] = (yield Die(self.sides, seat)).face
        self._announce(Rolled(seat, self.faces[seat]))

    def report(self):
        return {"totals": list(self.faces.values())}

    def _view(self, seat):
        return ThrowView(seat, self.setup, self.log(seat), self.waiting_for(), self.result, self.faces.get(seat))

    def _parse_move(self, words):
        return {("keep",): Keep(), ("reroll",): Reroll()}.get(tuple(words))

    def _finish(self):
        winner, endings = max(self.faces, key=self.faces.get), {}
        for seat, sitter in enumerate(self.setup.seats, 1):
            if seat not in self.faces:
                endings[seat] = Ending(0, Status.BROKE, "sat out")
                continue
            won = CHIP * len(self.faces) if seat == winner else 0
            tally = {"throws": 1, "top_faces": int(self.faces[seat] == self.sides)}
            status = Status.WON if won else Status.LOST
            endings[seat] = Ending(sitter.credits - CHIP + won, status, f"rolled {self.faces[seat]}", won, tally)
        self.result = Result(endings, self.setup.ante, self.setup.sabacc_pot)

    def score(self, seat):
        return float(self.result.seats[seat].status is Status.WON)
