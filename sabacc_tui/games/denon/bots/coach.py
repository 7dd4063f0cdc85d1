"""The coach plays as `master` does, and gives the exact chances of any post."""

from dataclasses import replace
from typing import NamedTuple

from sabacc_tui.cardkit.stakes import SABACC, antes
from sabacc_tui.engine.coach import Advice, Coach
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.denon.bots.levels import best_post, for_the_pot, regulars, rivals_of
from sabacc_tui.games.denon.bots.odds import BOMBED, CAUGHT, Chances, after_post
from sabacc_tui.games.denon.rules.posts import Flash, Holding, Post
from sabacc_tui.games.denon.rules.rounds import exposes_anything
from sabacc_tui.games.denon.rules.view import OPTIONS, DenonView
from sabacc_tui.text import capital, listed, percent, signed

LONGEST_ORDER = 60


class Prospects(NamedTuple):
    """How the hand ends after a post, with the coach's Thunder post after a Flash one."""

    # These three exclude one another, and `caught` is by a d100 alone.
    bomb: float
    sabacc: float
    caught: float
    # Against as many regulars as the seat has rivals: its expected share, and the chance that a tie exposes it.
    pot: float
    tie: float


def prospects(view: DenonView, post: Post) -> Prospects:
    """The chances of how the hand ends after a post, which may be any that is legal in the seat's round."""
    assert view.history
    count = rivals_of(view)
    rivals, endings = regulars(count), for_the_pot(count).endings(view.history.holding, post)
    return _counted(endings)._replace(
        pot=sum(chance * rivals.share(ending) for ending, chance in endings.items()),
        tie=sum(chance * rivals.tie(ending) for ending, chance in endings.items()),
    )


def plain_odds(view: DenonView, post: Post) -> Prospects:
    """The chances of this post's own dice, with nothing of the coach's: no later post, and no guess at the rivals."""
    assert view.history
    return _counted(after_post(view.history.holding, post))


def _counted(endings: Chances) -> Prospects:
    sabacc = sum((chance for ending, chance in endings.items() if abs(ending.net) == SABACC), 0.0)
    return Prospects(bomb=endings.get(BOMBED, 0.0), sabacc=sabacc, caught=endings.get(CAUGHT, 0.0), pot=0.0, tie=0.0)


def advise(view: DenonView) -> Advice:
    if not view.history:
        keep = antes(view.setup)[0]
        why = "Every seat stakes the same before any die is rolled, and this is the least that you can risk."
        return Advice(keep, f"Keep the ante at {keep.amount}", why)
    held = view.history.holding
    best = best_post(for_the_pot(rivals_of(view)), held, view.flashing)
    posts = [replace(best, card=card, skifter=skifter) for card, skifter in OPTIONS]
    seen = {post: prospects(view, post) for post in posts}
    odds: dict[Move, dict[str, float]] = {
        post: {"bomb": each.bomb, "sabacc": each.sabacc, "caught": each.caught} for post, each in seen.items()
    }
    return Advice(best, order(held, best), _why(seen[best], view.flashing, bool(best.skifter)), odds)


def review(view: DenonView, made: Move) -> Advice:
    advice = advise(view)
    assert isinstance(advice.best, Post) and isinstance(made, Post)
    ours, yours = prospects(view, advice.best), prospects(view, made)
    why = f"It averages {percent(ours.pot)} of the pot, and yours {percent(yours.pot)}"
    # Each with the sign of what a player wants.
    fates = [
        (1, "Sabacc", ours.sabacc, yours.sabacc),
        (-1, "Bombed", ours.bomb, yours.bomb),
        (-1, "Caught", ours.caught + ours.tie, yours.caught + yours.tie),
    ]
    sign, fate, better, worse = max(fates, key=lambda each: each[0] * (each[2] - each[3]))
    if sign * (better - worse) > 0.01:
        why += f". {fate}: {percent(better)} against {percent(worse)}"
    return replace(advice, why=f"{why}.")


def margin(view: DenonView) -> float:
    """The least cost that counts as a mistake. The costs are exact, so this only leaves out trifles."""
    return view.pot / 50


def cost(view: DenonView, move: Move) -> float:
    if not (view.history and isinstance(move, Post)):
        return 0.0
    solver, held = for_the_pot(rivals_of(view)), view.history.holding
    return max(solver.value(held, best_post(solver, held, view.flashing)) - solver.value(held, move), 0) * view.pot


def order(held: Holding, post: Post) -> str:
    """A post in words, the fullest that fit."""
    skifter = [f"a {post.skifter:+} Skifter"] if post.skifter else []
    options = [f"a {capital(post.card)} card", *skifter] if post.card else skifter
    if not isinstance(post, Flash):
        return f"Take {listed(options)}" if options else f"Stand on {signed(held.net)}"
    core, titles = [f"Core {post.core}"] if post.core else [], [special.title for special in post.specials]
    if not exposes_anything(held, Flash(core=post.core, specials=post.specials)):
        full = brief = ["everything"]
    else:
        brief = core + (["both Specials"] if len(titles) > 1 else titles) or ["nothing"]
        full = brief if len(set(titles)) < len(titles) else core + [f"the {title}" for title in titles] or brief
    take = listed(options) or "no options"
    terse = ", ".join(["a Special", *skifter] if post.card == "special" else options)
    wordings = (f"Lock {listed(full)}, and take {take}", f"Lock {listed(brief)}; take {take}")
    shortest = f"Lock {', '.join(brief)}; take {terse}"
    return next((words for words in wordings if len(words) <= LONGEST_ORDER), shortest)


def _why(seen: Prospects, flashing: bool, skifted: bool) -> str:
    fates = ((seen.sabacc, "Sabacc"), (seen.bomb, "bombed"), (seen.caught, "caught"), (seen.tie, "on a tie"))
    chances = ", ".join(f"{percent(chance)} {fate}" for chance, fate in fates if chance)
    share = f"It averages {percent(seen.pot)} of the pot"
    if not chances:
        return f"{share}, with no risk of bombing or being caught."
    then = "cheating in Thunder if need be" if seen.caught and not skifted else "with the best Thunder post"
    return f"{share}, {then}: {chances}." if flashing else f"{share}, the most of any post: {chances}."


COACH = Coach(advise=advise, review=review, cost=cost, margin=margin, ranks_by="sabacc")
