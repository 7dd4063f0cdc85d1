"""The three levels, and the `random` baseline."""

from functools import cache
from random import Random

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.cardkit.wagering import name_ante
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.denon.bots.odds import Chances, State
from sabacc_tui.games.denon.bots.rivals import Rivals
from sabacc_tui.games.denon.bots.solver import Solver, flash_posts
from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post, Thunder
from sabacc_tui.games.denon.rules.view import DenonView

# How steeply a regular prefers the top: 20 is worth a little over half of 23, and 16 a quarter.
TOP_WEIGHT = 4
# How much more a sly regular values an ending that it cheated for.
SLY_BONUS = 1.3
# A novice takes no card from this far out, and doesn't mind a Special as small as the Queen.
NOVICE_CONTENT, NOVICE_HARMLESS = 18, -2


def distance_worth(ending: State) -> float:
    return 0.0 if ending.out else (abs(ending.net) / SABACC) ** TOP_WEIGHT


FOR_DISTANCE = Solver(distance_worth)


@cache
def _solver_for(style: Style) -> Solver:
    match style:
        case Style.TIGHT:
            return Solver(distance_worth, skifters=False)
        case Style.WILD:
            return Solver(lambda ending: distance_worth(ending) ** 2)
        case Style.SLY:
            return Solver(lambda ending: distance_worth(ending) * (SLY_BONUS if ending.skifter else 1))
    return FOR_DISTANCE


@cache
def regular_endings() -> Chances:
    return FOR_DISTANCE.all_endings()


@cache
def regulars(count: int) -> Rivals:
    return Rivals(regular_endings(), count)


@cache
def for_the_pot(rivals: int) -> Solver:
    return Solver(regulars(rivals).share)


def rivals_of(view: DenonView) -> int:
    return len(view.order) - 1


def best_post(solver: Solver, held: Holding, flashing: bool) -> Post:
    return solver.best_flash(held) if flashing else solver.best_thunder(held)


def novice_posts(held: Holding, flashing: bool) -> list[Post]:
    """The posts that a novice picks among. It pushes the way that it is already going, and never counts the odds."""
    distance, rising = abs(held.net), held.net >= 0
    push = 5 if rising else -5
    if not held.in_range:
        card = "special" if rising else "core"
        options = [(card, 0), ("", -push) if distance - 5 <= SABACC else (card, -push)]
    else:
        card = "core" if rising else "special"
        if distance >= NOVICE_CONTENT:
            card = ""
        options = [(card, 0)]
        if distance + 5 <= SABACC:
            options.append((card if distance + 5 < NOVICE_CONTENT else "", push))
    if not flashing:
        return [Thunder(*each) for each in options]
    liked = tuple(special for special in held.specials if not rising or special.value >= NOVICE_HARMLESS)
    return [Flash(*each, held.core if rising else 0, liked) for each in options]


def novice(view: DenonView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if not view.history:
        return name_ante(view, rng)
    posts = novice_posts(view.history.holding, view.flashing)
    if style is Style.TIGHT:
        return posts[0]
    if style is Style.SLY:
        return posts[-1]
    return rng.choice(posts)


def regular(view: DenonView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if not view.history:
        return name_ante(view, rng)
    return best_post(_solver_for(style), view.history.holding, view.flashing)


def master(view: DenonView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if not view.history:
        return name_ante(view, rng)
    return best_post(for_the_pot(rivals_of(view)), view.history.holding, view.flashing)


def random(view: DenonView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if not view.history:
        return view.moves()[0]
    return rng.choice(list(flash_posts(view.history.holding)) if view.flashing else view.moves())
