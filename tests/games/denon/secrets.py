"""Until the outcome, a rival's dice and posts are secret. Only the moment at which it is done is not."""

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.engine.steps import Play, Roll
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.hand import DenonHand
from sabacc_tui.games.denon.rules.posts import Flash, Thunder
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE, History, dice_for, resolve
from sabacc_tui.games.denon.rules.view import OPTIONS, lockable
from tests.helpers import leak_in_view


def another_history(history, rng):
    """Other dice and posts, with as many posts as these, and done only if these are."""
    while True:
        other = History(tuple(rng.randint(1, sides) for sides in DEAL_DICE))
        while len(other.rounds) < len(history.rounds) and not other.done:
            held, options = other.holding, rng.choice(OPTIONS)
            if other.rounds:
                post = Thunder(*options)
            else:
                post = Flash(*options, rng.randint(0, held.core), rng.choice(lockable(held)))
            rolls = [rng.randint(1, sides) for sides in dice_for(post)]
            other = History(other.dealt, (*other.rounds, resolve(held, post, rolls)))
        if (len(other.rounds), other.done) == (len(history.rounds), history.done):
            return other


def redeal(hand, seat, rng):
    if hand.result:
        return hand.steps
    histories = {
        each: history if each == seat else another_history(history, rng) for each, history in hand.histories.items()
    }
    rounds = {each: iter(history.rounds) for each, history in histories.items()}
    steps = []
    for play in (step for step in hand.steps if isinstance(step, Play)):
        if isinstance(play.move, Ante):
            steps += [play, *(Roll(face) for each in hand.order for face in histories[each].dealt)]
        else:
            played = next(rounds[play.seat])
            steps += [Play(play.seat, played.post), *(Roll(face) for _, face, _ in played.rolls())]
    return steps


def view_tells_the_dice_dealt(patch):
    leak_in_view(patch, DenonHand, lambda hand: [history.dealt for history in hand.histories.values()])


def view_tells_who_used_a_skifter(patch):
    leak_in_view(patch, DenonHand, lambda hand: [history.holding.skifter for history in hand.histories.values()])


def the_deal_is_rolled_in_the_open(patch):
    patch.setattr(events.Dealt, "seen_by", lambda event, seat: event)


def posts_are_not_sealed(patch):
    patch.setattr(events.Posted, "seen_by", lambda event, seat: event)


LEAKS = [view_tells_the_dice_dealt, view_tells_who_used_a_skifter, the_deal_is_rolled_in_the_open, posts_are_not_sealed]
