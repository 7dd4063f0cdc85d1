"""The coach plays as `master` does, and says what the move stands to win."""

from dataclasses import replace
from random import Random

from sabacc_tui.engine.coach import Advice, Coach, worse_by
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.bots.baselines import GIFTS, attacks_of, least_provoking
from sabacc_tui.games.brawl.bots.master import cost, master
from sabacc_tui.games.brawl.bots.search import ActSearch
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.attacks import BRIBE_CHANCE, GRENADE, SAVE_CHANCE
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS, Fight, Piece
from sabacc_tui.games.brawl.rules.questions import Picking, Placing, Recalling, Summoning
from sabacc_tui.games.brawl.rules.squares import Square, has, where
from sabacc_tui.games.brawl.rules.squares import name as label
from sabacc_tui.games.brawl.rules.steps import Act, Action, First, Intent, Pick, Place, Recall, Summon
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.text import capital, counted, percent

# A move that loses fewer points than this is too close to the best to be called a mistake.
MARGIN = 2.0
# The search counts in points that nobody scores, so a review tells a loss in words: each from this much.
_WORSE = {5 * MARGIN: "far worse", MARGIN: "clearly worse", 0.05: "a little worse"}
_BLOWS = (Action.ATTACK, Action.JAB)


def _worse(gap: float) -> str:
    return next((words for least, words in _WORSE.items() if gap >= least), "no better")


def advise(view: BrawlView) -> Advice:
    best = master(view, Random(0))
    if not isinstance(best, Act):
        return Advice(best, *_choice(view, best))
    activation, seat = view.activations[best.square], view.seat or 0
    order, odds = _order(activation, best, seat), _odds(activation, best, seat)
    # The player can see the odds on every target, and will want to know what beats better ones.
    ours = odds.get(best, {"hit": 0.0, "fell": 0.0})
    better = [act for act, theirs in odds.items() if theirs != ours and all(theirs[key] >= ours[key] for key in ours)]
    shortfall = ""
    if better:
        search = ActSearch(view)
        rival = max(search.judge(act).value for act in better if isinstance(act, Act))
        shortfall = worse_by(search.judge(best).value - rival, "point")
    if not best.action:
        return Advice(best, order, _why_walk(activation, best, seat, shortfall), odds)
    why = _stakes(activation, best, seat)
    if shortfall and best in odds:
        hit = percent(ours["hit"])
        why = f"{_after(activation, best)}{hit} to hit. Another blow has better odds, but is {shortfall}."
    elif shortfall:
        why += f" A blow is {shortfall}."
    return Advice(best, order, why, odds)


def review(view: BrawlView, made: Move) -> Advice:
    gap = _worse(cost(view, made))
    if not isinstance(made, Act):
        do, why = _choice(view, made)[0], f"Looking a round ahead, your choice is {gap}."
        return replace(advise(view), why=why, made=f"You chose to {do[0].lower()}{do[1:]}.")
    # The cost is against the same figure's best act, so that is the one to show.
    activation, best = view.activations[made.square], ActSearch(view).best_of(made.square).act
    why = _against(activation, best, made) or f"Looking a round ahead, yours is {gap}."
    return Advice(best, _order(activation, best, view.seat or 0), why)


def _against(activation: Activation, best: Act, made: Act) -> str:
    """The plainest number in which the best act leads, if there is one."""
    ours, yours = (len(activation.reach.provoked(act.path)) for act in (best, made))
    if ours < yours:
        return (
            f"Your walk provokes {counted(yours, 'free attack')}. This provokes {f'only {ours}' if ours else 'none'}."
        )
    if best.action not in _BLOWS or (made.action and made.action not in _BLOWS):
        return ""
    chances = _chances(activation, best)
    if not made.action:
        return f"It is {percent(chances['hit'])} to hit, and your move makes no attack."
    for key, chance in reversed(_chances(activation, made).items()):
        if round(100 * chances[key]) > round(100 * chance):
            return f"It is {percent(chances[key])} to {key} its target. Yours is only {percent(chance)}."
    return ""


def _chances(activation: Activation, act: Act) -> dict[str, float]:
    blow = activation.blow(act.intent)
    return {"hit": blow.chance, "fell": 0.0 if activation.converts(blow.target) else float(blow.fells)}


def _odds(activation: Activation, best: Act, seat: int) -> dict[Move, dict[str, float]]:
    """The chances of an attack on each target that the advised figure has, supposing that it gets there."""
    intents: dict[Square, list[tuple[Activation, Intent]]] = {}
    for intent in attacks_of(activation, seat):
        intents.setdefault(intent.target, []).append((activation, intent))
    acts = {target: least_provoking(ways) for target, ways in intents.items()}
    if best.action in _BLOWS:
        acts[best.target] = best
    return {act: _chances(activation, act) for act in acts.values()}


def _order(activation: Activation, act: Act, seat: int) -> str:
    who, in_person = activation.piece.figure.name, activation.piece.figure.leader
    if in_person and not act.action:
        return f"Move {_way(act.square, act.end)}" if act.path else "Stay where you are"
    if not act.action:
        return f"Move {who} {_way(act.square, act.end)}" if act.path else f"Keep {who} where it is"
    whom = _name(activation.fight.pieces[act.target], seat)
    shot = act.action is Action.ATTACK and not has(activation.ground.adjacent[act.end], act.target)
    verb = "shoot" if shot else act.action
    deed = f"{'move and ' if act.path else ''}{verb} {whom}"
    return capital(deed) if in_person else f"Have {who} {deed}"


def _name(piece: Piece, seat: int) -> str:
    return "you" if piece.figure.leader and piece.side == seat else piece.figure.name


def _stakes(activation: Activation, act: Act, seat: int) -> str:
    piece, target = activation.piece, activation.fight.pieces[act.target]
    if act.action is Action.BRIBE:
        chances = f"{percent(BRIBE_CHANCE)} that it joins you; if not, it gets a free attack"
    elif act.action is Action.GRENADE:
        chances = f"{percent(1 - SAVE_CHANCE)} to do {GRENADE} damage, to the target and each neighbour"
    else:
        blow = activation.blow(act.intent)
        whom = _name(target, seat) if target.figure.leader else "it"
        if activation.converts(target):
            chances = f"{percent(blow.chance)} to hit, which brings it over to you"
        elif blow.fells:
            points = counted(target.figure.cost * (1 + (target.side == piece.side)), "point")
            prize = ", though nobody scores" if piece.side == TROOPERS else f" for {points}"
            if target.figure.leader:
                prize = f", which {'loses' if target.side == seat else 'wins'} the brawl"
            fells = "and" if blow.damage() >= target.hit_points else f"and {percent(blow.fells)} to"
            chances = f"{percent(blow.chance)} to hit {fells} fell {whom}{prize}"
        else:
            whose = {"it": "its", "you": "your"}.get(whom, f"{whom}'s")
            chances = f"{percent(blow.chance)} to hit for {blow.damage()} of {whose} {target.hit_points} hit points"
        if blow.offends and (blow.fells or activation.converts(target)):
            chances += "; if not, it joins your rival"
        elif blow.offends:
            chances += "; hit or miss, it joins your rival"
    return f"{_after(activation, act)}{chances}."


def _after(activation: Activation, act: Act) -> str:
    free = len(activation.reach.provoked(act.path))
    return f"After {counted(free, 'free attack')}, it is " if free else "It is "


def _why_walk(activation: Activation, act: Act, seat: int, shortfall: str) -> str:
    """Explains an act that only walks or stays. `shortfall` is that of the best attack, if there is any."""
    fight, piece, ground = activation.fight, activation.piece, activation.ground
    attack = f" Attacking is {shortfall}." if shortfall else ""
    it, has_had = ("you", "You have had your") if piece.figure.leader else ("it", "It has had its")
    if free := len(activation.reach.provoked(act.path)):
        return f"It draws {counted(free, 'free attack')}, but the new square is worth the risk.{attack}"
    if not act.path and ground.adjacent[piece.square] & activation.reach.threats:
        idle = " You have nothing better to do." if piece.figure.leader else " It has nothing better to do."
        return f"Stepping away would draw a free attack.{attack or idle}"
    opening = attack.strip(" .") or (f"{has_had} attack" if activation.rest else "No attack is worth more")
    if not (other := _nearest(fight, act.end, piece)):
        return f"{opening}, and nobody else is left to face."
    steps = counted(ground.distance(other.square, act.end), "step")
    gap = "beside" if has(ground.adjacent[act.end], other.square) else f"{steps} from"
    return f"{opening}, and this leaves {it} {gap} {_name(other, seat)}, provoking nobody."


def _nearest(fight: Fight, square: Square, piece: Piece) -> Piece | None:
    others = fight.on(fight.enemies(piece.side) or fight.sides[GAWKERS])
    return min(others, key=lambda other: fight.ground.distance(other.square, square), default=None)


def _way(start: Square, end: Square, link: str = " and ") -> str:
    (x, y), (end_x, end_y) = where(start), where(end)
    legs = ((y - end_y, "up"), (end_y - y, "down"), (x - end_x, "left"), (end_x - x, "right"))
    return link.join(f"{steps} {way}" for steps, way in legs if steps > 0)


def _choice(view: BrawlView, move: Move) -> tuple[str, str]:
    fight = view.fight
    match view.question, move:
        case Placing(figure=figure, side=side), Place(square):
            return _place(fight, figure.name, side, square, view.seat or 0)
        case Picking(why=why), Pick(square):
            return _pick(why, fight.pieces[square])
        case Recalling(fallen=fallen), Recall(word):
            back = next(one for one in fallen if one.piece.figure.id == word)
            lost = counted(back.points, "point")
            return f"Bring back {back.piece.figure.name}", f"It joins you unhurt, and your rival loses {lost}."
        case Summoning(groups=groups), Summon(figures):
            group = next(group for group in groups if tuple(one.id for one in group) == figures)
            points = counted(sum(one.cost for one in group), "point")
            kinds = " and ".join(counted(group.count(one), one.name) for one in dict.fromkeys(group))
            do = f"Summon {kinds}" if len(set(group)) <= 2 else f"Summon the {len(group)} troopers that cost {points}"
            return do, f"At {points} no group costs more, and you choose the edge that it comes in by."
        case _, First():
            return "Go first", "Going first gives you the first blow, and the first order to any trooper."
    return "Go second", "The first blow is worth little here, so let your rival commit first."


def _place(fight: Fight, name: str, side: int, square: Square, seat: int) -> tuple[str, str]:
    near = min(fight.on(fight.taken), key=lambda other: fight.ground.distance(other.square, square), default=None)
    place = f"{_way(near.square, square, ', ')} from {_name(near, seat)}" if near else f"on {label(square)}"
    do = f"Put {name} {place}"
    if not fight.round and side == GAWKERS:
        return do, "There your squad gets to it first, to fell it for points or to draw it in."
    if not fight.round:
        return do, "From there it can reach the most of the room in one walk."
    if side == TROOPERS:
        return do, "Troopers attack either squad, so they belong near your rival's and far from yours."
    return do, "That square best weighs the blows that it can strike against those that it invites."


def _pick(why: Confusion | None, piece: Piece) -> tuple[str, str]:
    figure = piece.figure
    facts = f"With cost {figure.cost} and {counted(piece.hit_points, 'hit point')}"
    if why is Confusion.ALLIANCES:
        return f"Give up {figure.name}", f"{facts}, it is the best trade: the dearer gift scores twice the difference."
    if why in GIFTS:
        return f"Give your rival {figure.name}", f"{facts}, it does your rival the least good."
    return f"Take {figure.name}", f"{facts}, it does your squad the most good."


COACH = Coach(
    advise=advise, review=review, cost=cost, margin=lambda view: MARGIN, unit="", ranks_by="fell", shows_step=True
)
