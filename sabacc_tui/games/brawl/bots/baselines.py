"""Bots to measure the others against. They are never tuned."""

from random import Random

from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.arena import Ability
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, rival
from sabacc_tui.games.brawl.rules.questions import Activating, Picking, Placing, Recalling, Summoning
from sabacc_tui.games.brawl.rules.squares import Squares, each
from sabacc_tui.games.brawl.rules.steps import Act, Action, First, Intent, Pick, Place, Recall, Scatter, Summon
from sabacc_tui.games.brawl.rules.view import BrawlView

# The picks that hand a figure to the other seat.
GIFTS = (Confusion.NERF_HERDER, Confusion.THEIR_KIND, Confusion.ALLIANCES)


def random(view: BrawlView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if not isinstance(view.question, Activating):
        return rng.choice(view.moves())
    options = [(one, one.action_intents(), one.stops()) for one in view.activations.values()]
    counts = [len(actions) + stops.bit_count() for _, actions, stops in options]
    ((activation, actions, stops),) = rng.choices(options, counts)
    return activation.act(rng.choice([*actions, *map(Intent, each(stops))]))


def greedy(view: BrawlView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if not isinstance(view.question, Activating):
        return by_cost(view)
    seat, activations = view.seat or 0, list(view.activations.values())
    groups = [(one, intents) for one in activations for intents in alike(one, attacks_of(one, seat))]
    attacks = [(one, intents, _expected_points(one, intents[0])) for one, intents in groups]
    if not attacks:
        return activations[0].act(approach(activations[0], seat))
    most = max(points for *_, points in attacks)
    return least_provoking([(one, intent) for one, intents, points in attacks if points == most for intent in intents])


def by_cost(view: BrawlView) -> Move:
    """Makes any choice but an activation by cost: the costliest figure to gain, and the cheapest to lose."""
    fight, seat = view.fight, view.seat or 0
    match view.question:
        case Placing(squares=squares) if fight.round:
            victims = fight.sides[rival(seat)] or fight.taken
            return Place(min(each(squares), key=lambda square: fight.ground.nearest(victims, square)))
        case Placing():
            return Scatter()
        case Picking(why=why, squares=options):
            choose = min if why in GIFTS else max
            return Pick(choose(each(options[seat]), key=lambda square: fight.pieces[square].figure.cost))
        case Recalling(fallen=fallen):
            return Recall(max(fallen, key=lambda one: one.piece.figure.cost).piece.figure.id)
        case Summoning(groups=groups):
            group = max(groups, key=lambda group: sum(figure.cost for figure in group))
            return Summon(tuple(figure.id for figure in group))
    return First()


def attacks_of(activation: Activation, seat: int) -> list[Intent]:
    """Plain attacks, and none on the seat's own squad."""
    pieces = activation.fight.pieces
    return [
        intent
        for intent in activation.action_intents()
        if intent.action is Action.ATTACK and pieces[intent.target].side != seat
    ]


def alike(activation: Activation, intents: list[Intent]) -> list[list[Intent]]:
    """Groups the intents whose actions have the same chances, so that each is worked out once."""
    piece = activation.piece
    if activation.shoots or piece.can(Ability.LONER) or Action.GRENADE in activation.actions:
        return [[intent] for intent in intents]
    groups: dict[tuple[bool, Action | None, int], list[Intent]] = {}
    for intent in intents:
        groups.setdefault((intent.spot == piece.square, intent.action, intent.target), []).append(intent)
    return list(groups.values())


def _expected_points(activation: Activation, intent: Intent) -> tuple[float, bool, float]:
    """Expected points, and to settle ties an enemy before a gawker and the likelier hit."""
    blow = activation.blow(intent)
    scores = activation.piece.side != TROOPERS
    return round(blow.fells * blow.target.figure.cost * scores, 9), blow.target.side != GAWKERS, blow.chance


def least_provoking(options: list[tuple[Activation, Intent]]) -> Act:
    for one, intent in options:
        if intent.spot == one.piece.square:
            return one.act(intent)
    for one, intent in options:
        if one.reach.safe(one.budget(*intent)) >> intent.spot & 1:
            return one.act(intent)
    acts = [(one.reach, one.act(intent)) for one, intent in options]
    return min(acts, key=lambda option: len(option[0].provoked(option[1].path)))[1]


def approach(activation: Activation, seat: int) -> Intent:
    """A walk towards the nearest enemy that provokes nothing, or whatever the figure's duty leaves it."""
    fight, piece = activation.fight, activation.piece
    if not (stops := activation.stops()):
        return activation.action_intents()[0]
    enemies: Squares = fight.enemies(piece.side) & ~fight.sides[seat] or fight.sides[GAWKERS]
    if not enemies or fight.ground.adjacent[piece.square] & enemies:
        return Intent(piece.square)
    nearest = min(each(enemies), key=fight.ground.distances(piece.square).__getitem__)
    stops &= activation.reach.safe(activation.run)
    return Intent(min([piece.square, *each(stops)], key=fight.ground.distances(nearest).__getitem__))


def headhunter(view: BrawlView, rng: Random, style: Style = Style.PLAIN) -> Move:
    """Hits the enemy leader with every figure that can reach it, and is otherwise `greedy`."""
    seat, fight = view.seat or 0, view.fight
    if not (isinstance(view.question, Activating) and (head := fight.leaders & fight.sides[rival(seat)])):
        return greedy(view, rng)
    attacks = [(one, intent) for one in view.activations.values() for intent in attacks_of(one, seat)]
    harms = {
        (one, intent): round(one.blow(intent).expected_damage, 9)
        for one, intent in attacks
        if 1 << intent.target == head
    }
    if not harms:
        return greedy(view, rng)
    return least_provoking([attack for attack, harm in harms.items() if harm == max(harms.values())])
