"""The route: which cantinas each leg offers, and with what twist and side goals."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.content import Content
from sabacc_tui.career.run import LEGS, NOVELTY, Run
from sabacc_tui.engine.credits import in_chips
from sabacc_tui.model.house_rules import by_owner, flattened, house_rules
from sabacc_tui.storage.toml import read_toml

OFFERS, GOALS = 2, 2
# A leg draws on the cantinas whose `order` is nearest to ten times its number, give or take this much.
ORDER_A_LEG, ORDER_SPREAD = 10, 14


@dataclass(frozen=True, slots=True)
class Twist:
    name: str
    words: str
    purse: int = 0
    pot: int = 0
    rules: Mapping[str, Any] = field(default_factory=dict)


@cache
def twists() -> dict[str, list[Twist]]:
    """By game."""
    found = read_toml(Path(__file__).with_name("twists.toml"))
    return {game: [Twist(**table) for table in tables] for game, tables in found.items()}


def offers(run: Run, content: Content) -> list[Cantina]:
    """Where the next visit can be. They stay the same until one's marker is won."""
    left = [cantina for cantina in content.road[:-1] if cantina.key not in run.markers]
    if run.leg == LEGS or not left:
        return [content.final]
    spread = ORDER_SPREAD if run.has_reached(NOVELTY.route) else 0

    def distance(cantina: Cantina) -> float:
        luck = Random(f"{run.seed}:route:{run.leg}:{cantina.key}")
        return abs(cantina.order - ORDER_A_LEG * (run.leg + 1)) + luck.uniform(0, spread)

    first, *others = sorted(left, key=distance)
    # Of the next two, one with another game makes the better choice.
    nearest = [first, *sorted(others[:2], key=lambda other: other.games == first.games)][: OFFERS if spread else 1]
    return [dressed(run, cantina) for cantina in left if cantina in nearest]


def dressed(run: Run, cantina: Cantina) -> Cantina:
    """The cantina as this leg has it."""
    luck = Random(f"{run.seed}:twist:{run.leg}:{cantina.key}")
    goals = luck.sample(cantina.goals, min(len(cantina.goals), GOALS))
    cantina = replace(cantina, goals=tuple(goal for goal in cantina.goals if goal in goals))
    if not run.has_reached(NOVELTY.twists):
        return cantina
    twisted = (_twisted(cantina, twist) for twist in twists().get(cantina.games[0], ()))
    return luck.choice([one for one in twisted if one] or [cantina])


def _twisted(cantina: Cantina, twist: Twist) -> Cantina | None:
    """None if the twist would change nothing there, or make rules that can't stand together."""
    changes = {key: tuple(value) if isinstance(value, list) else value for key, value in twist.rules.items()}
    rules = house_rules(flattened(cantina.rules) | changes)
    pot = max(cantina.sabacc_pot, twist.pot * rules.starting_ante)
    clashes = rules.starting_ante > cantina.buy_in or any(list(owner.clashes()) for owner in by_owner(rules))
    if clashes or (rules, pot) == (cantina.rules, cantina.sabacc_pot):
        return None
    return replace(
        cantina,
        rules=rules,
        twist=(twist.name, twist.words),
        purse=in_chips(cantina.purse * (100 + twist.purse) / 100),
        sabacc_pot=pot,
    )
