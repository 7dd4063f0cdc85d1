"""What the log says about the map: who is called what, who has just walked where, and each blow in one short line."""

from typing import NamedTuple

from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.attacks import DIE, SAVE
from sabacc_tui.games.brawl.rules.fight import SEATS, TROOPERS, Piece, rival
from sabacc_tui.games.brawl.rules.squares import Square, Squares, each, together
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.games.brawl.ui.tags import Named, Tags
from sabacc_tui.ui.paint.canvas import fit


class Strike(NamedTuple):
    attacker: Named
    target: Named
    sums: str
    outcome: str
    ink: str
    notes: str


def sums(attack: events.Attacked) -> str:
    if attack.roll in (1, DIE):
        return f"natural {attack.roll}"
    return f"{attack.roll}+{attack.blow.attack} v {attack.blow.defense}"


def outcome(attack: events.Attacked) -> str:
    if attack.landed:
        return f"HIT {attack.damage}" if attack.damage else "HIT"
    return "parried" if attack.hit else "miss"


class Commentary(Tags):
    def __init__(self, view: BrawlView, voice: Voice) -> None:
        super().__init__()
        self._voice, self._seat = voice, view.seat
        self.round_began: events.RoundBegan | None = None
        # Whether anybody has done anything yet this round.
        self.under_way = False
        # The walks of others since the viewer's last order, or in this phase for a spectator.
        self.trails: list[events.Walked] = []
        # The furniture that has been climbed over, or that somebody was knocked into.
        self.wrecked: Squares = 0
        # The seat that came off worse from the last blow, or from the whole brawl, or else 0.
        self.smarting = 0
        self._ground = view.fight.ground
        # By the id of the event. A fall is told in the line of the blow, and so has None.
        self.strikes: dict[int, Strike | None] = {}
        for last, event in zip((None, *view.log), view.log, strict=False):
            self._read(event, last)
        for piece in view.fight.pieces.values():
            self.tag(piece)

    def _acts(self, piece: Piece) -> None:
        self.under_way = True
        if piece.side == self._seat or (not self._seat and self.trails and self.trails[-1].piece.side != piece.side):
            self.trails = []

    def _wreck(self, near: Square) -> None:
        whole = self._ground.low & ~self.wrecked & (self._ground.adjacent[near] | 1 << near)
        if whole:
            self.wrecked |= 1 << min(each(whole), key=lambda square: self._ground.distance(near, square))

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
                self.wrecked |= together(path) & self._ground.low
                if piece.side != self._seat:
                    self.trails.append(event)
                if piece.side == TROOPERS:
                    self._troopers[path[-1]] = self.tag(piece)
                    del self._troopers[piece.square]
            case events.Attacked(blow):
                if not event.free:
                    self._acts(blow.attacker)
                self.smarting = blow.target.side if event.landed and blow.target.figure.leader else 0
                if event.landed:
                    self._wreck(blow.target.square)
                notes = ["free attack"] if event.free else []
                notes += [bonus.name for bonus in blow.bonuses]
                sides = self.named(blow.attacker), self.named(blow.target)
                ink = "text bold" if event.landed else "muted"
                self.strikes[id(event)] = Strike(*sides, sums(event), outcome(event), ink, ", ".join(notes))
            case events.Blasted(piece):
                self._wreck(piece.square)
                if piece.figure.leader and event.roll < SAVE:
                    self.smarting = piece.side
            case events.Ended(winner=winner):
                self.smarting, self.trails = rival(winner) if winner else 0, []
            case events.Felled(fallen):
                self.smarting = fallen.piece.side if fallen.piece.side in SEATS else 0
                if strike := self.strikes.get(id(last)):
                    score = f", {fit(self._voice.who(fallen.scorer), 10)} +{fallen.points}" if fallen.scorer else ""
                    fall = "KNOCKOUT" if fallen.piece.figure.leader else f"DOWN{score}"
                    self.strikes[id(last)] = strike._replace(outcome=fall, ink="accent bold")
                    self.strikes[id(event)] = None
                self._troopers.pop(fallen.piece.square, None)
