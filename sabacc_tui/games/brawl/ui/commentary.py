"""What the log says about the map: who is called what, who has just walked where, and each blow in one short line."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple
from unicodedata import normalize

from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.attacks import DIE
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Piece
from sabacc_tui.games.brawl.rules.squares import Square
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.ui.paint.canvas import fit

_TROOPER_TAGS = ["".join(pair) for pair in product("tuvwxyz", "123456789")]


class Named(NamedTuple):
    piece: Piece
    tag: str


class Strike(NamedTuple):
    attacker: Named
    target: Named
    sums: str
    outcome: str
    ink: str
    notes: str


def _tags_for(name: str) -> Iterator[str]:
    """Possible tags, the most telling first: how the name starts, its initials, and its first letter with another."""
    words = ["".join(c for c in word if c in ascii_lowercase) for word in normalize("NFKD", name).lower().split()]
    words = [word for word in words if word] or ["x"]
    letters = "".join(words)
    for second in (letters[1:2], *(word[0] for word in words[1:]), *letters[2:], *ascii_lowercase):
        if second:
            yield letters[0] + second
    yield from map("".join, product(ascii_lowercase, repeat=2))


def sums(attack: events.Attacked) -> str:
    if attack.roll in (1, DIE):
        return f"natural {attack.roll}"
    return f"{attack.roll}+{attack.blow.attack} v {attack.blow.defense}"


def outcome(attack: events.Attacked) -> str:
    if attack.landed:
        return f"HIT {attack.damage}" if attack.damage else "HIT"
    return "parried" if attack.hit else "miss"


class Commentary:
    def __init__(self, view: BrawlView, voice: Voice) -> None:
        self._voice, self._seat = voice, view.seat
        self._patrons: dict[str, str] = {}
        # Troopers come several of a kind, so each is followed from square to square.
        self._troopers: dict[Square, str] = {}
        self._summoned = 0
        self.round_began: events.RoundBegan | None = None
        # Whether anybody has done anything yet this round.
        self.under_way = False
        # The walks of others since the viewer's last order, or in this phase for a spectator.
        self.trails: list[events.Walked] = []
        # By the id of the event. A fall is told in the line of the blow, and so has None.
        self.strikes: dict[int, Strike | None] = {}
        for last, event in zip((None, *view.log), view.log, strict=False):
            self._read(event, last)
        for piece in view.fight.pieces.values():
            self.tag(piece)

    def tag(self, piece: Piece) -> str:
        """Two small letters that nobody else in this brawl has. A trooper has a letter and a digit."""
        if piece.side == TROOPERS:
            if piece.square not in self._troopers:
                self._troopers[piece.square] = _TROOPER_TAGS[self._summoned % len(_TROOPER_TAGS)]
                self._summoned += 1
            return self._troopers[piece.square]
        if piece.figure.id not in self._patrons:
            taken = set(self._patrons.values())
            self._patrons[piece.figure.id] = next(tag for tag in _tags_for(piece.figure.name) if tag not in taken)
        return self._patrons[piece.figure.id]

    def named(self, piece: Piece) -> Named:
        return Named(piece, self.tag(piece))

    def _acts(self, piece: Piece) -> None:
        self.under_way = True
        if piece.side == self._seat or (not self._seat and self.trails and self.trails[-1].piece.side != piece.side):
            self.trails = []

    def _read(self, event: Event, last: Event | None) -> None:
        match event:
            case events.Placed(piece):
                self.tag(piece)
            case events.RoundBegan():
                self.round_began, self.under_way = event, False
            case events.Waited(piece) | events.Bribed(piece) | events.Threw(piece):
                self._acts(piece)
            case events.Walked(piece, path):
                self._acts(piece)
                if piece.side != self._seat:
                    self.trails.append(event)
                if piece.side == TROOPERS:
                    self._troopers[path[-1]] = self.tag(piece)
                    del self._troopers[piece.square]
            case events.Attacked(blow):
                if not event.free:
                    self._acts(blow.attacker)
                notes = ["free attack"] if event.free else []
                notes += [bonus.name for bonus in blow.bonuses]
                sides = self.named(blow.attacker), self.named(blow.target)
                ink = "text bold" if event.landed else "muted"
                self.strikes[id(event)] = Strike(*sides, sums(event), outcome(event), ink, ", ".join(notes))
            case events.Felled(fallen):
                if strike := self.strikes.get(id(last)):
                    score = f", {fit(self._voice.who(fallen.scorer), 10)} +{fallen.points}" if fallen.scorer else ""
                    self.strikes[id(last)] = strike._replace(outcome=f"DOWN{score}", ink="accent bold")
                    self.strikes[id(event)] = None
                self._troopers.pop(fallen.piece.square, None)
