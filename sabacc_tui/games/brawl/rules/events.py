"""What happens in a brawl, and how it is told."""

from dataclasses import dataclass, replace

from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.brawl.rules.attacks import BRIBE_SAVE, DIE, GRENADE, POISON, SAVE, Blow
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fallen, Piece
from sabacc_tui.games.brawl.rules.squares import Square, name
from sabacc_tui.text import capital, counted


def called(piece: Piece, voice: Voice, opening: bool = False) -> str:
    """'your Odo', 'Vex's Odo', 'the gawker Odo' or 'a Stormtrooper'. A leader is 'you' or 'Vex'."""
    if piece.figure.leader:
        return voice.who(piece.side) if opening else voice.whom(piece.side)
    if piece.side in (GAWKERS, TROOPERS, voice.you):
        owner = {GAWKERS: "the gawker", TROOPERS: "the"}.get(piece.side, "your")
        return f"{capital(owner) if opening else owner} {piece.figure.name}"
    return f"{voice.whose(piece.side)} {piece.figure.name}"


def marked(piece: Piece) -> Piece:
    """The piece under a name that nobody else has. Only troopers come several of a kind, so theirs has its square."""
    if piece.side != TROOPERS:
        return piece
    return piece._replace(figure=replace(piece.figure, name=f"{piece.figure.name} on {name(piece.square)}"))


def does(piece: Piece, voice: Voice, verb: str) -> str:
    """The opening of a sentence, such as 'Your Odo hits' or 'You hit'."""
    if piece.figure.leader and piece.side == voice.you:
        return f"{called(piece, voice, True)} {verb}"
    return f"{called(piece, voice, True)} {verb}{'es' if verb.endswith(('s', 'o')) else 's'}"


@dataclass(frozen=True, slots=True)
class RolledOff(Event):
    winner: int

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.winner, 'win')} the roll-off and {voice.verb(self.winner, 'take')} the bar."


@dataclass(frozen=True, slots=True)
class Placed(Event):
    piece: Piece
    late: bool

    def tell(self, voice: Voice) -> str:
        if self.late:
            return f"{does(self.piece, voice, 'come')} in from outside."
        return "" if self.piece.side == GAWKERS else f"{does(self.piece, voice, 'stand')} up."

    def tell_briefly(self, voice: Voice) -> str:
        piece = self.piece
        if self.late:
            return f"{does(piece, voice, 'come')} in on {name(piece.square)}."
        return (
            ""
            if piece.side == GAWKERS or piece.figure.leader
            else f"{voice.does(piece.side, 'have')} {piece.figure.name}."
        )


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    round: int
    initiative: tuple[int, ...]
    confusion: Confusion
    favoured: int
    happens: bool

    def effect(self, voice: Voice) -> str:
        if self.happens:
            return self.confusion.effect(voice, self.favoured)
        return "It can't be carried out, so nothing happens."

    def tell(self, voice: Voice) -> str:
        rolls = " + ".join(map(str, self.initiative))
        return f"Round {self.round}: {rolls}, {self.confusion.title}. {self.effect(voice)}"

    def tell_briefly(self, voice: Voice) -> str:
        return f"\nRound {self.round}" + (f": {self.confusion.title}. {self.effect(voice)}" if self.happens else ".")


@dataclass(frozen=True, slots=True)
class Started(Event):
    seat: int

    def tell(self, voice: Voice) -> str:
        return f"{voice.does(self.seat, 'go')} first."


@dataclass(frozen=True, slots=True)
class Walked(Event):
    """A figure has walked a path. `piece` is as it set out."""

    piece: Piece
    path: tuple[Square, ...]

    def tell_briefly(self, voice: Voice) -> str:
        return f"{does(marked(self.piece), voice, 'move')} to {name(self.path[-1])}."


@dataclass(frozen=True, slots=True)
class Waited(Event):
    piece: Piece

    def tell(self, voice: Voice) -> str:
        return f"{does(self.piece, voice, 'wait')}."

    def tell_briefly(self, voice: Voice) -> str:
        return Waited(marked(self.piece)).tell(voice)


@dataclass(frozen=True, slots=True)
class Attacked(Event):
    """An attack has been rolled. A save that wasn't rolled is 0."""

    blow: Blow
    free: bool
    roll: int
    parry: int
    poison: int
    damage: int

    @property
    def hit(self) -> bool:
        return self.roll >= self.blow.needs

    @property
    def landed(self) -> bool:
        return self.hit and self.parry < SAVE

    def _opening(self, voice: Voice, attacker: Piece, target: Piece) -> str:
        verb = "miss"
        if self.hit:
            verb = "hit" if self.blow.melee else "shoot"
        return f"{does(attacker, voice, verb)} {called(target, voice)}{' with a free attack' if self.free else ''}"

    def tell_briefly(self, voice: Voice) -> str:
        words = self._opening(voice, marked(self.blow.attacker), marked(self.blow.target))
        if self.damage:
            left = self.blow.target.hit_points - self.damage
            return f"{words} for {self.damage}{f', leaving {left}' if left > 0 else ''}."
        return f"{words}, but it is parried." if self.hit and not self.landed else f"{words}."

    def tell(self, voice: Voice) -> str:
        blow = self.blow
        natural = self.roll in (1, DIE)
        sums = f"a natural {self.roll}" if natural else f"{self.roll} + {blow.attack} against {blow.defense}"
        notes = [bonus.name for bonus in blow.bonuses]
        if blow.cover:
            notes.append("cover")
        if notes:
            sums += f" ({', '.join(notes)})"
        if self.hit and not self.landed:
            sums += f", parried on {self.parry}"
        elif self.damage:
            sums += f", for {self.damage} with {POISON} of poison" if 0 < self.poison < SAVE else f", for {self.damage}"
        return f"{self._opening(voice, blow.attacker, blow.target)}: {sums}."


@dataclass(frozen=True, slots=True)
class Threw(Event):
    piece: Piece
    target: Piece

    def tell(self, voice: Voice) -> str:
        return f"{called(self.piece, voice, True)} throws a grenade at {called(self.target, voice)}!"

    def tell_briefly(self, voice: Voice) -> str:
        return Threw(marked(self.piece), marked(self.target)).tell(voice)


@dataclass(frozen=True, slots=True)
class Blasted(Event):
    piece: Piece
    roll: int

    def tell(self, voice: Voice) -> str:
        fate = does(self.piece, voice, "duck") if self.roll >= SAVE else f"{does(self.piece, voice, 'take')} {GRENADE}"
        return f"{fate}: {self.roll} against {SAVE}."

    def tell_briefly(self, voice: Voice) -> str:
        return f"{Blasted(marked(self.piece), self.roll).tell(voice).rpartition(':')[0]}."


@dataclass(frozen=True, slots=True)
class Bribed(Event):
    piece: Piece
    target: Piece
    roll: int

    def tell(self, voice: Voice) -> str:
        answer = "takes" if self.roll >= BRIBE_SAVE else "refuses"
        briber = called(self.piece, voice)
        return f"{called(self.target, voice, True)} {answer} a bribe from {briber}: {self.roll} against {BRIBE_SAVE}."


@dataclass(frozen=True, slots=True)
class Felled(Event):
    fallen: Fallen

    def tell(self, voice: Voice) -> str:
        piece, _, scorer, points = self.fallen
        if piece.figure.leader:
            return f"{does(piece, voice, 'go')} down!"
        score = f"{voice.does(scorer, 'score')} {points}" if scorer else "Nobody scores"
        return f"{does(piece, voice, 'go')} down! {score}."

    def tell_briefly(self, voice: Voice) -> str:
        """The blow that was just told has named it."""
        piece, _, scorer, points = self.fallen
        if piece.figure.leader:
            return self.tell(voice)
        return f"Down! {voice.does(scorer, 'score')} {points}." if scorer else "Down, and nobody scores."


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """A figure has changed sides. `piece` is on its new one."""

    piece: Piece
    how: str

    def tell(self, voice: Voice) -> str:
        return f"{self.piece.figure.name} {self.how} and joins {voice.whom(self.piece.side)}."


@dataclass(frozen=True, slots=True)
class Scored(Event):
    seat: int
    points: int
    why: str

    def tell(self, voice: Voice) -> str:
        verb = "score" if self.points > 0 else "lose"
        return f"{voice.does(self.seat, verb)} {counted(abs(self.points), 'point')} {self.why}."


@dataclass(frozen=True, slots=True)
class Ended(Event):
    why: str
    # 0 for a draw.
    winner: int
    points: tuple[int, ...]
    stake: int
    # Whether a leader fell, which settles it whatever the points.
    knockout: bool = False

    def headline(self, voice: Voice) -> str:
        score = " to ".join(map(str, sorted(self.points, reverse=True)))
        if not self.winner:
            return f"A draw, {score}."
        prize = f", and {voice.verb(self.winner, 'take')} {self.stake:,} credits" if self.stake else ""
        if self.knockout:
            return f"{voice.does(self.winner, 'win')} by a knockout{prize}!"
        return f"{voice.does(self.winner, 'win')}, {score}{prize}!"

    def tell(self, voice: Voice) -> str:
        return f"{self.why} {self.headline(voice)}".strip()
