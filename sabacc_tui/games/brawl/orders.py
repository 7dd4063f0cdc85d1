"""What the player is pointing at, and the order that they are putting together but haven't sent."""

from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.attacks import GRENADE, SAVE_CHANCE, Blow, aim
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Piece
from sabacc_tui.games.brawl.rules.questions import Picking, Placing
from sabacc_tui.games.brawl.rules.squares import Square, at, each, has, where
from sabacc_tui.games.brawl.rules.steps import Act, Action, Intent, SquareMove
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.games.brawl.threats import attackers


def _harm(blow: Blow) -> float:
    return sum(damage * chance for damage, chance in blow.outcomes())


class Orders:
    """The order that a player is putting together with the cursor. It lasts for one question."""

    def __init__(self, view: BrawlView, cursor: Square) -> None:
        self.view, self.fight, self.cursor = view, view.fight, cursor
        self.activation: Activation | None = None
        # Where the chosen figure has been walked to, for as long as that can be undone.
        self.spot: Square | None = None
        # The place in a list of choices that aren't squares.
        self.choice = 0
        self._intents: list[Intent] = []
        self.targets: list[Square] = []
        self._acts: dict[tuple[Square, Action], Act | None] = {}
        match view.question:
            case Placing(squares=squares):
                self.open = squares
            case Picking(squares=options):
                self.open = options[view.seat or 0]
            case _:
                self.open = 0
        if self.open:
            self.cursor = min(each(self.open), key=lambda square: self.fight.ground.distance(square, cursor))
        elif activations := list(view.activations.values()):
            first = min(activations, key=lambda one: (one.piece.side == TROOPERS, not one.action_intents()))
            self.choose(first.piece.square)
            if first.rest and self.attack(Action.ATTACK, cursor):
                self.cursor = cursor

    def choose(self, square: Square) -> None:
        self.activation, self.cursor = self.view.activations[square], square
        self.walk_to(None)

    def walk_to(self, spot: Square | None) -> None:
        assert self.activation
        self.spot, self._acts = spot, {}
        self._intents = [intent for intent in self.activation.action_intents() if spot in (None, intent.spot)]
        self.targets = self._in_reach(self.activation.piece)

    def undo(self) -> None:
        assert self.activation
        self.choose(self.activation.piece.square)

    def step(self, across: int, down: int) -> None:
        (x, y), ground = where(self.cursor), self.fight.ground
        self.cursor = at(min(max(x + across, 0), ground.width - 1), min(max(y + down, 0), ground.height - 1))

    def next_figure(self, by: int = 1) -> None:
        if self.activation:
            self.choose(_after(list(self.view.activations), self.activation.piece.square, by))
        elif self.open:
            self.cursor = _after(each(self.open), self.cursor, by)

    def _in_reach(self, piece: Piece) -> list[Square]:
        """The targets' squares: enemies, then gawkers, then allies, and the nearest first."""
        distance = self.fight.ground.distance
        enemies, allies = self.fight.enemies(piece.side), self.fight.sides[piece.side]
        return sorted(
            {intent.target for intent in self._intents},
            key=lambda s: (has(allies, s), not has(enemies, s), distance(piece.square, s), s),
        )

    def next_target(self) -> None:
        self.cursor = _after(self.targets, self.cursor, 1)

    def aim_at(self, square: Square) -> None:
        self.cursor = square

    def odds(self, target: Square) -> tuple[float, float]:
        """The chances of hitting one of the targets, and of felling it."""
        assert self.activation
        if act := self.attack(Action.ATTACK, target):
            blow = self.activation.blow(act.intent)
            return blow.chance, 0 if self.activation.converts(blow.target) else blow.fells
        return 1 - SAVE_CHANCE, 1 - SAVE_CHANCE if self.fight.pieces[target].hit_points <= GRENADE else 0

    def provokes(self, target: Square) -> bool:
        """Whether the walk to one of the targets would provoke an attack."""
        act = self.attack(Action.ATTACK, target) or self.attack(Action.GRENADE, target)
        return bool(act and self.provoked(act))

    @property
    def stands(self) -> Square:
        """Where the figure in hand is shown."""
        assert self.activation
        return self.activation.piece.square if self.spot is None else self.spot

    @property
    def under_cursor(self) -> Piece | None:
        if self.activation and self.cursor in (self.stands, self.activation.piece.square):
            return self.activation.piece if self.cursor == self.stands else None
        return self.fight.pieces.get(self.cursor)

    @property
    def attackers(self) -> list[Piece]:
        """Those who could attack the figure in hand, where the order under the cursor would leave it."""
        assert self.activation
        act = self.pointed
        return attackers(self.fight, self.activation.piece, act.end if act else self.stands)

    @property
    def aiming(self) -> bool:
        """Whether there is anything to cancel."""
        return self.activation is not None and self.cursor != self.activation.piece.square

    def cancel(self) -> None:
        """Goes one step back: first the aim, and then the move."""
        if self.cursor == self.stands:
            self.undo()
        self.cursor = self.stands

    def walk(self, square: Square) -> Act | None:
        activation = self.activation
        if not activation or not has(activation.reach.within(activation.run), square):
            return None
        # The path that it would take to attack from there, so that what is shown is what is walked.
        attack = (
            next((intent for intent in self._intents if intent.spot == square), None) if square == self.spot else None
        )
        planned = attack and self.attack(attack.action or Action.ATTACK, attack.target)
        return Act(activation.piece.square, (planned or activation.act(Intent(square))).path)

    def attack(self, action: Action, target: Square) -> Act | None:
        """The best way to do an action: the least harm on the way, then the hardest blow, then the shortest walk."""
        activation = self.activation
        if not activation:
            return None

        def badness(act: Act) -> tuple[float, ...]:
            gain = _harm(activation.blow(act.intent)) if action is Action.ATTACK else 0
            own_blast = action is Action.GRENADE and has(self.fight.ground.adjacent[target], act.end)
            return own_blast, sum(_harm(blow) for _, blow in self.provoked(act)), -gain, activation.reach.cost(act.path)

        if (target, action) not in self._acts:
            acts = (
                activation.act(intent)
                for intent in self._intents
                if intent.action is action and intent.target == target
            )
            self._acts[target, action] = min(acts, key=badness, default=None)
        return self._acts[target, action]

    def provoked(self, act: Act) -> list[tuple[Square, Blow]]:
        assert self.activation
        mover = self.activation.piece._replace(acted=True)
        return [(square, aim(self.fight, enemy, mover)) for square, enemy in self.activation.reach.provoked(act.path)]

    @property
    def pointed(self) -> Act | None:
        """What the cursor is on the way to ordering."""
        if self.cursor in self.fight.pieces:
            act = self.attack(Action.ATTACK, self.cursor) or self.attack(Action.GRENADE, self.cursor)
        else:
            act = self.walk(self.cursor) if self.spot is None else None
        return act or (None if self.spot is None else self.walk(self.spot))

    @property
    def ending(self) -> Act:
        """The order that ends the activation where things stand."""
        assert self.activation
        return (None if self.spot is None else self.walk(self.spot)) or Act(self.activation.piece.square)

    def follow(self, move: Move) -> None:
        if isinstance(move, Act):
            self.choose(move.square)
            if move.path:
                self.walk_to(move.end)
            self.cursor = move.target if move.action else move.end
        elif isinstance(move, SquareMove):
            self.cursor = move.square
        elif not self.open:
            self.choice = list(self.view.moves()).index(move)


def _after(squares: list[Square], square: Square, by: int) -> Square:
    return squares[(squares.index(square) + by) % len(squares)] if square in squares else next(iter(squares), square)
