from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.coach import Advice, Coach
from tests.tiny.rules import Keep, Reroll


def novice(view, rng, style=Style.PLAIN):
    return rng.choice(view.moves())


def regular(view, rng, style=Style.PLAIN):
    return Keep() if 2 * view.face > view.sides else Reroll()


def advise(view):
    best = regular(view, None)
    odds = {Keep(): {"better": 0.0}, Reroll(): {"better": 1 - view.face / view.sides}}
    return Advice(best, str(best).title(), f"You have {view.face} of {view.sides}.", odds)


BOTS = {"novice": novice, "regular": regular, "master": regular, "random": novice}
COACH = Coach(
    advise=advise,
    review=lambda view, move: advise(view),
    cost=lambda view, move: float(move != advise(view).best),
    margin=lambda view: 1.0,
)
