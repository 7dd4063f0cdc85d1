"""One seat's view of a brawl, and what it may do. The only secret is a pick for Strange Alliances."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sabacc_tui.engine.bout import Question, View
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.rules import questions
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Fight
from sabacc_tui.games.brawl.rules.house_rules import BrawlRules
from sabacc_tui.games.brawl.rules.squares import Square, each, has, name
from sabacc_tui.games.brawl.rules.steps import Act, First, Pick, Place, Recall, Scatter, Second, Summon


@dataclass(slots=True)
class BrawlView(View):
    # A copy, so a bot that copies it again may try things on it.
    fight: Fight
    question: Question | None
    stake: int
    _activations: dict[Square, Activation] = field(default_factory=dict, compare=False, repr=False)

    @property
    def rules(self) -> BrawlRules:
        return self.setup.rules.of(BrawlRules)

    def credits(self, seat: int) -> int:
        return self.result.seats[seat].credits if self.result else self.setup.seats[seat - 1].credits

    @property
    def secret(self) -> bool:
        return isinstance(self.question, questions.Picking) and self.question.why is Confusion.ALLIANCES

    @property
    def activations(self) -> dict[Square, Activation]:
        """The activation of each figure that this seat may give an order to now, by its square."""
        if not self._activations and self.seat and self.my_move and isinstance(self.question, questions.Activating):
            rest = self.question.rest
            pieces = [self.fight.pieces[rest.square]] if rest else self.fight.ready(self.seat)
            self._activations.update({piece.square: Activation(self.fight, piece, rest) for piece in pieces})
        return self._activations

    def facts(self) -> dict[str, object]:
        fight = self.fight
        figures = [
            {"id": figure.id, "side": side, "square": name(square), "hit_points": hit_points, "acted": acted}
            | {"cost": figure.cost, "attack": figure.attack, "damage": figure.damage, "defense": figure.defense}
            | {"leader": figure.leader}
            for figure, side, square, hit_points, acted in fight.on(fight.taken)
        ]
        points = list(fight.points.values())
        return {"round": fight.round, "last_round": fight.last_round, "points": points, "figures": figures}

    def moves(self) -> Sequence[Move]:
        match self.question if self.my_move else None:
            case questions.Placing(squares=squares):
                places = [Place(square) for square in each(squares)]
                return places if self.fight.round else [Scatter(), *places]
            case questions.Picking(squares=options):
                return [Pick(square) for square in each(options[self.seat or 0])]
            case questions.Recalling(fallen=fallen):
                return [Recall(one.piece.figure.id) for one in fallen]
            case questions.Summoning(groups=groups):
                return [Summon(tuple(figure.id for figure in group)) for group in groups]
            case questions.Starting():
                return [First(), Second()]
        return [activation.act(intent) for activation in self.activations.values() for intent in activation.intents()]

    def objection(self, move: Move) -> str | None:
        match self.question, move:
            case questions.Activating(), Act(square) as act:
                return self.activations[square].objection(act) if square in self.activations else self.why_idle(square)
            case questions.Activating(), _:
                return "Activate a figure."
            case questions.Placing(squares=squares), Place(square) if has(squares, square):
                return None
        if move in self.moves():
            return None
        match self.question:
            case questions.Placing(figure=figure):
                return f"Place {figure.name} on a marked square."
            case questions.Picking():
                return "Pick one of the figures that this allows."
            case questions.Recalling():
                return "Bring back a figure that your opponent felled."
            case questions.Summoning():
                return "Summon troopers who cost at most 25 and fit on one edge."
        return "Choose to go first or second."

    def why_idle(self, square: Square) -> str:
        """Why the figure on a square can't be given an order."""
        if not (piece := self.fight.pieces.get(square)):
            return f"There is nobody on {name(square)}."
        if piece.side not in (self.seat, TROOPERS):
            return f"{piece.figure.name} isn't in your squad."
        if isinstance(self.question, questions.Activating) and self.question.rest:
            return f"Finish {self.fight.pieces[self.question.rest.square].figure.name}'s activation first."
        return f"{piece.figure.name} has acted this round."
