"""The changes that every part of a brawl makes. Each part is a script that yields what it needs to go on."""

from collections.abc import Callable

from sabacc_tui.engine.bout import Event, Script
from sabacc_tui.engine.steps import Die
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.attacks import DIE
from sabacc_tui.games.brawl.rules.fight import SEATS, Fallen, Fight, Piece


class Over(Exception):
    """The brawl has ended, for this reason."""


class Referee:
    def __init__(self, fight: Fight, announce: Callable[[Event], None]) -> None:
        self.fight, self.announce = fight, announce

    def roll(self) -> Script[int]:
        face: int = (yield Die(DIE)).face
        return face

    def roll_off(self) -> Script[tuple[int, int]]:
        """Rolls a d20 for each seat, and again on a tie."""
        while (rolls := ((yield from self.roll()), (yield from self.roll())))[0] == rolls[1]:
            pass
        return rolls

    def join(self, piece: Piece, seat: int, how: str, check: bool = True) -> None:
        self.announce(events.Joined(self.fight.put(piece._replace(side=seat)), how))
        if check:
            self.check_end()

    def score(self, seat: int, points: int, why: str) -> None:
        self.fight.points[seat] += points
        self.announce(events.Scored(seat, points, why))

    def wound(self, piece: Piece, damage: int) -> Piece:
        return self.fight.put(piece._replace(hit_points=max(piece.hit_points - damage, 0)))

    def fell(self, piece: Piece, by: Piece, scorer: int, times: int = 1) -> None:
        """Takes a figure off the map, and gives its cost `times` over to the side `scorer`, if that is a seat.

        A leader's fall ends the brawl instead.
        """
        fight, scorer = self.fight, scorer if scorer in SEATS and not piece.figure.leader else 0
        fallen = Fallen(fight.lift(piece.square), by, scorer, piece.figure.cost * times if scorer else 0)
        fight.fallen += (fallen,)
        if scorer:
            fight.points[scorer] += fallen.points
        self.announce(events.Felled(fallen))
        if piece.figure.leader:
            raise Over("")

    def check_end(self) -> None:
        sides = self.fight.sides
        if self.fight.decided:
            raise Over("Only one squad is left." if sides[1] or sides[2] else "Nobody is left.")
