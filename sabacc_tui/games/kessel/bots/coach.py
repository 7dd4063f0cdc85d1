"""The coach: `master`'s plan and its runner-up, in chances and chips."""

from sabacc_tui.engine.coach import Advice, Coach
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.odds import sabacc_odds
from sabacc_tui.games.kessel.bots.plans import Plan, Planner, best_of
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, mean_rung, sabacc_chance
from sabacc_tui.games.kessel.rules.steps import Draw, Drop, Keep, Pick, Take, Use
from sabacc_tui.games.kessel.rules.view import KesselView, Phase
from sabacc_tui.text import capital, percent

# In the chance of winning the game: under the first two moves are close, and over the second one is a mistake.
CLOSE, SURE = 0.005, 0.03


def order(view: KesselView, move: Move) -> str:
    match move:
        case Draw(deck):
            return f"draw {deck.title()}"
        case Take(deck):
            return f"take the {view.discards[deck][-1].name}"
        case Keep() | Drop() if view.drawn:
            return f"{move} the {view.drawn.name}"
        case Pick(face):
            return f"pick the {face}"
        case Use(token, target):
            return f"play {token.label} on {view.voice.whom(target)}" if target else f"play {token.label}"
    return "stand"


def _at_the_reveal(view: KesselView) -> Advice:
    def makes(face: int) -> str:
        if IMPOSTOR in (hand := view.picking(face)):
            return f"a Sabacc {percent(sabacc_chance(view.ranking, hand))} of the time"
        return f"{view.ranking.describe(hand)}, taxed {view.ranking.score(hand).tax} if it loses"

    best = view.safe_move()
    assert isinstance(best, Pick)
    why = f"It makes {makes(best.face)}."
    for other in set(view.dice) - {best.face}:
        alike = makes(other) == makes(best.face)
        why += (
            f" So does the {other}, but low pairs win."
            if alike and not view.ranking.cooked
            else f" The {other} makes {makes(other)}."
        )
    return Advice(
        best, capital(order(view, best)), why, {move: {"sabacc": sabacc_odds(view, move)} for move in view.moves()}
    )


def _why(view: KesselView, plans: dict[Move, Plan], best: Move) -> str:
    wins, chips = plans[best].round_odds()
    why = f"You win {percent(wins)} of such rounds, and end with {chips:.1f} chips on average."
    others = {move: plan for move, plan in plans.items() if move != best}
    if isinstance(best, Use):
        # The choice that matters is whether to spend it.
        others = {move: plan for move, plan in others.items() if not isinstance(move, Use)}
    if not others:
        return f"It's all that you can do. {why}"
    second = best_of(others)
    close = plans[best].worth - plans[second].worth < CLOSE
    lead = "Close behind" if close else "Next best"
    if isinstance(best, Use):
        effect, without = view.preview(best).effect(view.voice), order(view, second)
        if close:
            return f"{effect} Close behind: keep it and {without}. You win {percent(plans[best].worth)} of games."
        games = f"{plans[best].worth:.1%} of games, against {plans[second].worth:.1%}"
        return f"{effect} You then win {games} if you keep it and {without}."
    if isinstance(second, Use):
        return f"{why} {lead}: {order(view, second)}, but it should do more later."
    wins, chips = plans[second].round_odds()
    return f"{why} {lead}: {order(view, second)}, with {percent(wins)} and {chips:.1f} chips."


def advise(view: KesselView) -> Advice:
    if view.phase is Phase.REVEAL:
        return _at_the_reveal(view)
    plans = Planner(view).all_plans()
    best, odds = best_of(plans), {}
    for move, plan in plans.items():
        odds[move] = {"round": plan.round_odds()[0], "game": plan.worth, "sabacc": sabacc_odds(view, move)}
    return Advice(best, capital(order(view, best)), _why(view, plans, best), odds)


def cost(view: KesselView, move: Move) -> float:
    if view.phase is Phase.REVEAL:
        # No plan is made for dice, so a rung counts as a point.
        assert isinstance(move, Pick)
        rungs = {face: mean_rung(view.ranking, view.picking(face)) for face in view.dice}
        return rungs[move.face] - min(rungs.values())
    plans = Planner(view).all_plans()
    return 100 * max(plans[best_of(plans)].worth - plans[move].worth, 0)


COACH = Coach(
    advise=advise,
    cost=cost,
    margin=lambda view: 100 * SURE,
    unit="points of winning chance",
    ranks_by="game",
    shows_step=True,
)
