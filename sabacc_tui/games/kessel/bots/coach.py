"""The coach: `master`'s plan and its runner-up, in chances and chips."""

from sabacc_tui.engine.coach import Advice, Coach
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.odds import sabacc_odds
from sabacc_tui.games.kessel.bots.plans import MoveWorth, Planner, best_of
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, mean_rung, sabacc_chance
from sabacc_tui.games.kessel.rules.steps import Choose, Draw, Drop, Keep, Pick, Take, Use
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.games.kessel.rules.view import KesselView, Phase
from sabacc_tui.text import capital, listed, percent

# In the chance of winning the game: under the first two moves are close, and over the second one is a mistake.
CLOSE, SURE = 0.005, 0.03
# A list of rivals that is longer leaves no room for the chances.
LONGEST_EFFECT = 55


def order(view: KesselView, move: Move) -> str:
    match move:
        case Draw(deck):
            return f"draw {deck.title()}"
        case Take(deck):
            return f"take the {view.discards[deck][-1].name}"
        case Keep() | Drop() if view.drawn:
            return f"{move} the {view.drawn.name}"
        case Choose(chosen):
            return f"choose {listed(token.label for token in chosen)}"
        case Pick(face):
            return f"pick the {face}"
        case Use(token, target):
            return f"play {token.label} on {view.voice.whom(target)}" if target else f"play {token.label}"
    return "stand"


def _on_choosing(view: KesselView) -> Advice:
    best = view.safe_move()
    return Advice(best, capital(order(view, best)), "Tokens that save chips or tax rivals win the most games.")


def _at_the_reveal(view: KesselView) -> Advice:
    def makes(face: int) -> str:
        if IMPOSTOR in (hand := view.picking(face)):
            return f"a Sabacc {percent(sabacc_chance(view.ranking, hand))} of the time"
        return f"{view.ranking.describe(hand)}, taxed {view.ranking.score(hand).tax} if it loses"

    best = view.safe_move()
    assert isinstance(best, Pick)
    why = f"It makes {makes(best.face)}."
    for other in set(view.dice) - {best.face}:
        if makes(other) != makes(best.face):
            why += f" The {other} makes {makes(other)}."
        elif view.ranking.prime == best.face:
            why += f" So does the {other}, but {best.face}-{best.face} is Prime."
        else:
            why += f" So does the {other}, but {'high' if view.ranking.cooked else 'low'} pairs win."
    return Advice(
        best, capital(order(view, best)), why, {move: {"sabacc": sabacc_odds(view, move)} for move in view.moves()}
    )


def _best(view: KesselView, plans: dict[Move, MoveWorth]) -> Move:
    """`master`'s move, unless the card or die that the table marks as better is worth as much."""
    best = best_of(plans)
    if view.phase is not Phase.MOVE and _games(plans[view.safe_move()]) == _games(plans[best]):
        return view.safe_move()
    return best


def _games(plan: MoveWorth) -> str:
    return f"{plan.worth:.1%}"


def _chances(plan: MoveWorth) -> str:
    wins, chips = plan.round_odds()
    return f"You win {_games(plan)} of games, and {percent(wins)} of such rounds, leaving {chips:.1f} chips."


def _why(view: KesselView, plans: dict[Move, MoveWorth], best: Move) -> str:
    others = {move: plan for move, plan in plans.items() if move != best}
    if isinstance(best, Use):
        # The choice that matters is whether to spend it.
        others = {move: plan for move, plan in others.items() if not isinstance(move, Use)}
    if not others:
        return f"It's all that you can do. {_chances(plans[best])}"
    second = best_of(others)
    ours, theirs = _games(plans[best]), _games(plans[second])
    close = plans[best].worth - plans[second].worth < CLOSE
    lead = "Close behind" if close else "Next best"
    if isinstance(best, Use):
        effect, without = view.preview(best).effect(view.voice), order(view, second)
        if len(effect) > LONGEST_EFFECT:
            effect = MEANINGS[best.token]
        if close:
            return f"{effect} You win {ours} of games. Close behind: keep it and {without} ({theirs})."
        return f"{effect} You then win {ours} of games, against {theirs} if you keep it and {without}."
    if isinstance(second, Use):
        return f"{_chances(plans[best])} {lead}: play {second.token.label} now ({theirs} of games)."
    return f"{_chances(plans[best])} {lead}: {order(view, second)} ({theirs} of games)."


def advise(view: KesselView) -> Advice:
    if view.phase is Phase.CHOOSE:
        return _on_choosing(view)
    if view.phase is Phase.REVEAL:
        return _at_the_reveal(view)
    plans = Planner(view).prospects()
    best, odds = _best(view, plans), {}
    for move, plan in plans.items():
        odds[move] = {"round": plan.round_odds()[0], "game": plan.worth, "sabacc": sabacc_odds(view, move)}
    return Advice(best, capital(order(view, best)), _why(view, plans, best), odds)


def review(view: KesselView, made: Move) -> Advice:
    if view.phase is Phase.CHOOSE:
        return _on_choosing(view)
    if view.phase is Phase.REVEAL:
        # There are only two dice, so the advice already sets one against the other.
        return _at_the_reveal(view)
    plans = Planner(view).prospects()
    best = _best(view, plans)
    why = f"Chance to win the game: {_games(plans[best])} (your move {_games(plans[made])})."
    (wins, chips), (your_wins, your_chips) = plans[best].round_odds(), plans[made].round_odds()
    if round(100 * wins) > round(100 * your_wins):
        why += f" To win this round: {percent(wins)} (yours {percent(your_wins)})."
    elif round(chips, 1) > round(your_chips, 1):
        why += f" Chips after this round: {chips:.1f} (yours {your_chips:.1f})."
    return Advice(best, capital(order(view, best)), why)


def cost(view: KesselView, move: Move) -> float:
    if view.phase is Phase.CHOOSE:
        # What each is worth is too rough to call any choice a mistake.
        return 0
    if view.phase is Phase.REVEAL:
        # No plan is made for dice, so a rung counts as a point.
        assert isinstance(move, Pick)
        rungs = {face: mean_rung(view.ranking, view.picking(face)) for face in view.dice}
        return rungs[move.face] - min(rungs.values())
    plans = Planner(view).prospects()
    return 100 * max(plans[_best(view, plans)].worth - plans[move].worth, 0)


COACH = Coach(
    advise=advise,
    review=review,
    cost=cost,
    margin=lambda view: 100 * SURE,
    unit="points of winning chance",
    ranks_by="game",
    shows_step=True,
)
