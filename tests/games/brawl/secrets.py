"""The only secret is the first pick for Strange Alliances, until the second is made."""

from sabacc_tui.engine.steps import Die, Play, Roll
from sabacc_tui.games.brawl.bots.baselines import random
from sabacc_tui.games.brawl.rules import events
from sabacc_tui.games.brawl.rules.bout import Brawl
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.squares import each
from sabacc_tui.games.brawl.rules.steps import Pick
from tests.helpers import leak_in_view, random_step

# Initiative rolls that bring Strange Alliances.
LOW, HIGH = Roll(10), Roll(12)


def next_step(brawl, rng):
    if isinstance(brawl.chance(), Die) and not brawl.fight.phase:
        return HIGH if brawl.steps[-1:] == [LOW] else LOW
    if seats := brawl.waiting_for():
        # Far quicker than listing every move.
        seat = rng.choice(seats)
        return Play(seat, random(brawl.view(seat), rng))
    return random_step(brawl, rng)


def secret_pick(brawl):
    """The last step, if it is the first pick of a round of Strange Alliances."""
    fight = brawl.fight
    if fight.confusion is not Confusion.ALLIANCES or any(piece.acted for piece in fight.pieces.values()):
        return None
    match brawl.steps[-2:]:
        case [Roll(), Play(move=Pick()) as pick]:
            return pick
    return None


def redeal(brawl, seat, rng):
    pick = secret_pick(brawl)
    if not pick or pick.seat == seat:
        return brawl.steps
    picked = 1 << pick.move.square
    others = brawl.fight.sides[pick.seat] & ~brawl.fight.leaders & ~picked
    return [*brawl.steps[:-1], Play(pick.seat, Pick(rng.choice(each(others or picked))))]


def view_tells_the_pick(patch):
    leak_in_view(patch, Brawl, secret_pick)


def the_picked_figure_is_announced(patch):
    resume = Brawl._resume

    def leaky(brawl, answer):
        if answer and secret_pick(brawl):
            brawl._announce(events.Waited(brawl.fight.pieces[answer.move.square]))
        resume(brawl, answer)

    patch.setattr(Brawl, "_resume", leaky)


LEAKS = [view_tells_the_pick, the_picked_figure_is_announced]
