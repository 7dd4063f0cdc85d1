"""The brawl's previews and labels, cut to fit the screen."""

from collections.abc import Sequence

from sabacc_tui.games.brawl import words
from sabacc_tui.games.brawl.orders import Orders
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.arena import Figure
from sabacc_tui.games.brawl.rules.attacks import BRIBE_CHANCE
from sabacc_tui.games.brawl.rules.fight import TROOPERS
from sabacc_tui.games.brawl.rules.squares import has
from sabacc_tui.games.brawl.rules.steps import Act, Action
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.text import counted, percent
from sabacc_tui.ui.paint.canvas import Span, cell_len, fit, wrap

CHOICE_WIDTH = 30


def legend(short: bool) -> list[Span]:
    return [
        ("Ab", "good bold"),
        (" yours  ", "muted"),
        ("AB", "bad bold"),
        (" enemy  ", "muted"),
        ("ab", "text"),
        (" gawker     ", "muted"),
        ("★ leader  " if short else "", "muted"),
        ("→", "bad"),
        (" last moves  ", "muted"),
        ("!", "bad"),
        (" danger", "muted"),
    ]


def worth(figure: Figure) -> str:
    return "leader" if figure.leader else f"{figure.cost} pts"


def shortened(name: str, width: int) -> str:
    """A name cut to a width. It loses whole words before it loses letters."""
    while cell_len(name) > width and " " in name:
        name = name.rpartition(" ")[0]
    return fit(name, width)


def about(figure: Figure, width: int, rows: int) -> list[Span]:
    """Paragraphs: the fullest telling of a figure's abilities and character that fits."""
    explained = [(f"{ability}: {words.ABILITIES[ability]}", "shift") for ability in figure.abilities]
    named = [(", ".join(figure.abilities), "shift")] if figure.abilities else []
    character = [("The leader who falls loses." if figure.leader else figure.line, "muted")]
    for telling in (explained + character, explained, named + character, named):
        if sum(len(wrap(text, width)) for text, _ in telling) <= rows:
            return telling
    return [(", ".join(ability.split()[0] for ability in figure.abilities), "shift")]


def danger(orders: Orders) -> Span:
    """Says how many enemies can reach the square where the order under the cursor would leave the figure."""
    if not (count := len(orders.attackers)):
        return "No enemy can reach you here", "good"
    return f"{count} {'enemy' if count == 1 else 'enemies'} can reach you here", "bad bold"


def choices(view: BrawlView) -> list[str]:
    return words.choices(view, _squad)


def _squad(group: Sequence[Figure]) -> str:
    """Names a group's figures. Each kind gets an equal share of the line, so that no two choices are cut alike."""
    kinds = list(dict.fromkeys(group))
    return ", ".join(f"{group.count(kind)} {fit(kind.name, CHOICE_WIDTH // len(kinds) - 3)}" for kind in kinds)


def _attack_words(orders: Orders, act: Act) -> str:
    assert orders.activation
    if act.action is Action.GRENADE:
        return f"Grenade: {words.BLAST}."
    blow = orders.activation.blow(act.intent)
    verb = "knocks out" if blow.target.figure.leader else "fells"
    fells = f", {verb} {percent(blow.fells)}" if blow.fells else ""
    bribe = f" Bribe {percent(BRIBE_CHANCE)}." if orders.attack(Action.BRIBE, act.target) else ""
    bonuses = f" {', '.join(bonus.name for bonus in blow.bonuses)}." if blow.bonuses else ""
    told = f"Hit {words.odds(blow)}{fells}{', in cover' if blow.cover else ''}.{bribe}"
    # The prompt has one line, and what the path provokes must still fit after this.
    return told + bonuses if len(told + bonuses) <= 46 else told


def preview(orders: Orders) -> list[Span]:
    """What the order under the cursor would do, or else what to do next."""
    activation, act = orders.activation, orders.pointed
    assert activation
    if not act or (not act.action and orders.spot is not None):
        return [(_what_next(orders, activation), "text")]
    risk = (" Safe path." if act.path else "", "good")
    if strikes := len(orders.provoked(act)):
        risk = (f" Provokes {counted(strikes, 'attack')}.", "bad bold")
    if act.action:
        return [(_attack_words(orders, act), "text bold"), risk]
    then = ", and may attack" if has(activation.reach.within(activation.charge), act.end) else ", too far to attack"
    move = f"Move {activation.reach.cost(act.path)} of {activation.run}"
    return [(f"{move}." if activation.rest else f"{move}{then}.", "text"), risk]


def _what_next(orders: Orders, activation: Activation) -> str:
    in_person, targets = activation.piece.figure.leader, orders.targets
    name = "You" if in_person else activation.piece.figure.name
    if orders.spot is not None and activation.duty:
        cure = "pick a target" if targets else "nobody is in reach from here, so u undoes the move"
        return f"{name if in_person else 'It'} must attack: {cure}."
    if orders.spot is not None:
        return "Pick a target, end here, or undo." if targets else "No target from here. End here, or undo."
    if activation.rest:
        options = ["attack again" if targets else "", f"move up to {activation.run}" if activation.run else ""]
        return f"{name} may {' or '.join(filter(None, options))}, or end here."
    if activation.duty:
        return f"{name} must attack{'' if activation.piece.side == TROOPERS else ' a gawker'}: pick a target."
    name = "You, in person" if in_person else name
    return f"{name}: pick a target or a square." if targets else f"{name}: nobody in reach. Pick a square."
