"""The brawl's questions and odds in words, for screens and lines alike."""

from collections.abc import Callable, Sequence

from sabacc_tui.games.brawl.rules.arena import Ability, Figure
from sabacc_tui.games.brawl.rules.attacks import GRENADE, POISON, SAVE_CHANCE, Blow
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import GAWKERS, TROOPERS
from sabacc_tui.games.brawl.rules.questions import Picking, Placing, Recalling, Starting, Summoning
from sabacc_tui.games.brawl.rules.view import BrawlView
from sabacc_tui.text import percent

ABILITIES = {
    Ability.CUNNING: "+4 Attack, +10 Damage on an enemy that hasn't acted.",
    Ability.OPPORTUNIST: "+4 Attack, +10 Damage on an enemy that has acted.",
    Ability.MIGHTY_SWING: "+10 Damage if it doesn't move.",
    Ability.MOMENTUM: "+4 Attack, +10 Damage after moving.",
    Ability.DOUBLE_ATTACK: "A second attack instead of moving.",
    Ability.CHARGING: "May move 12 and still attack.",
    Ability.LONER: "+4 Attack with no ally within 6.",
    Ability.POISON: "Half its hits on the living do 10 more.",
    Ability.PARRY: "Turns aside half of melee hits.",
    Ability.MELEE: "Never shoots, even berserk.",
    Ability.DROID: "Immune to poison and critical damage.",
    Ability.GRENADES: "When berserk: 10 to a target and its neighbours.",
}
BLAST = f"{GRENADE} to it and each neighbour, {percent(1 - SAVE_CHANCE)} each"
_PICKS = {
    None: "Tension rises. Pick which of the nearest gawkers joins you.",
    Confusion.DRINKS: "Pick a gawker to join you.",
    Confusion.NERF_HERDER: "Pick a gawker to join your opponent. A weak one is best.",
    Confusion.OFFER: "Pick an enemy to join you.",
    Confusion.THEIR_KIND: "Pick one of yours to give to your opponent.",
    Confusion.ALLIANCES: "In secret, pick one of yours to give away.",
}


def choices(view: BrawlView, squad: Callable[[Sequence[Figure]], str]) -> list[str]:
    """A label for each of the moves, when they aren't squares."""
    match view.question:
        case Starting():
            return ["Go first", "Go second"]
        case Recalling(fallen=fallen):
            return [f"{one.piece.figure.name} ({one.points})" for one in fallen]
        case Summoning(groups=groups):
            return [squad(group) for group in groups]
    return []


def asked(view: BrawlView, where: str = "") -> str:
    match view.question:
        case Placing(figure=figure, side=side):
            role = {GAWKERS: "the gawker", TROOPERS: "the"}.get(side, "your")
            return f"Place {role} {figure.name}{where}."
        case Picking(why=why):
            return _PICKS[why]
        case Recalling():
            return "Choose who comes back. Your opponent loses those points."
        case Summoning():
            return "Choose troopers, up to 25 points. They are enemies of both squads."
    return "You won the initiative. Who activates first?"


def stakes(view: BrawlView) -> str:
    return f"This brawl is for {f'{view.stake:,} credits' if view.stake else 'pride'}."


def odds(blow: Blow) -> str:
    return f"{percent(blow.chance)} for {blow.damage()}" + (f" (+{POISON} poison)" if blow.poisons else "")
