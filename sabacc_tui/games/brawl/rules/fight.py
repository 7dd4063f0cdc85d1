"""The state of a brawl, all of it public and cheap to copy."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sabacc_tui.games.brawl.rules.arena import Ability, Figure
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.ground import Ground
from sabacc_tui.games.brawl.rules.squares import Square, Squares, each, together

# A piece's side is a seat's number, or one of these.
GAWKERS, TROOPERS = 0, 3
SEATS = (1, 2)
PHASE = 2


def rival(seat: int) -> int:
    return 3 - seat


class Piece(NamedTuple):
    """A figure on the map."""

    figure: Figure
    side: int
    square: Square
    hit_points: int
    acted: bool = False

    def can(self, ability: Ability) -> bool:
        return ability in self.figure.abilities


class Fallen(NamedTuple):
    piece: Piece
    by: Piece
    # The seat that scored, or 0.
    scorer: int
    points: int


@dataclass(slots=True)
class Fight:
    ground: Ground
    pieces: dict[Square, Piece] = field(default_factory=dict)
    sides: list[Squares] = field(default_factory=lambda: [0] * 4)
    points: dict[int, int] = field(default_factory=lambda: dict.fromkeys(SEATS, 0))
    fallen: tuple[Fallen, ...] = ()
    round: int = 0
    last_round: int = 0
    initiative: tuple[int, ...] = ()
    confusion: Confusion | None = None
    # The seat that the event calls "you", and whether its first figure has had its activation.
    favoured: int = 0
    first_gone: bool = False
    # Whose phase it is, and the activations left in it.
    phase: int = 0
    left: int = 0
    # The last round with a gawker or an attack in it.
    last_active: int = 0

    def copy(self) -> "Fight":
        return replace(self, pieces=dict(self.pieces), sides=list(self.sides), points=dict(self.points))

    @property
    def low_roller(self) -> int:
        return 1 if self.initiative[0] < self.initiative[1] else 2

    @property
    def rounds_left(self) -> int:
        """How many rounds may follow this one."""
        return max(self.last_round - self.round, 0)

    @property
    def taken(self) -> Squares:
        sides = self.sides
        return sides[0] | sides[1] | sides[2] | sides[3]

    @property
    def leaders(self) -> Squares:
        return together(square for square, piece in self.pieces.items() if piece.figure.leader)

    @property
    def free(self) -> Squares:
        return self.ground.open & ~self.taken

    @property
    def decided(self) -> bool:
        """Whether there are no gawkers, and at most one squad."""
        return not self.sides[GAWKERS] and not (self.sides[1] and self.sides[2])

    def enemies(self, side: int) -> Squares:
        return 0 if side == GAWKERS else self.taken ^ self.sides[GAWKERS] ^ self.sides[side]

    def on(self, squares: Squares) -> list[Piece]:
        return [self.pieces[square] for square in each(squares)]

    def ready(self, seat: int) -> list[Piece]:
        """The figures that a seat may still activate this round."""
        return [piece for piece in self.on(self.sides[seat] | self.sides[TROOPERS]) if not piece.acted]

    def perk(self, piece: Piece) -> Confusion | None:
        """The round's event, if activating this piece now would make it the favoured seat's first figure."""
        return self.confusion if piece.side == self.favoured and not self.first_gone else None

    def put(self, piece: Piece) -> Piece:
        """Set a piece down, in place of whatever stood there."""
        if piece.square in self.pieces:
            self.lift(piece.square)
        self.pieces[piece.square] = piece
        self.sides[piece.side] |= 1 << piece.square
        return piece

    def lift(self, square: Square) -> Piece:
        piece = self.pieces.pop(square)
        self.sides[piece.side] ^= 1 << square
        return piece
