"""Until the outcome, a rival's dice and posts are secret. Only the moment at which it is done is not."""

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.engine.steps import Play, Roll
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.hand import DenonHand
from sabacc_tui.games.denon.rules.posts import Flash, Thunder
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE, Story, dice_for, resolve
from sabacc_tui.games.denon.rules.view import OPTIONS, lockable
from tests.helpers import leak_in_view


def another_story(story, rng):
    """Other dice and posts, with as many posts as these, and done only if these are."""
    while True:
        other = Story(tuple(rng.randint(1, sides) for sides in DEAL_DICE))
        while len(other.rounds) < len(story.rounds) and not other.done:
            held, options = other.holding, rng.choice(OPTIONS)
            if other.rounds:
                post = Thunder(*options)
            else:
                post = Flash(*options, rng.randint(0, held.core), rng.choice(lockable(held)))
            rolls = [rng.randint(1, sides) for sides in dice_for(post)]
            other = Story(other.dealt, (*other.rounds, resolve(held, post, rolls)))
        if (len(other.rounds), other.done) == (len(story.rounds), story.done):
            return other


def redeal(hand, seat, rng):
    if hand.result:
        return hand.steps
    stories = {each: story if each == seat else another_story(story, rng) for each, story in hand.stories.items()}
    rounds = {each: iter(story.rounds) for each, story in stories.items()}
    steps = []
    for play in (step for step in hand.steps if isinstance(step, Play)):
        if isinstance(play.move, Ante):
            steps += [play, *(Roll(face) for each in hand.order for face in stories[each].dealt)]
        else:
            played = next(rounds[play.seat])
            steps += [Play(play.seat, played.post), *(Roll(face) for _, face, _ in played.rolls())]
    return steps


def view_tells_the_dice_dealt(patch):
    leak_in_view(patch, DenonHand, lambda hand: [story.dealt for story in hand.stories.values()])


def view_tells_who_used_a_skifter(patch):
    leak_in_view(patch, DenonHand, lambda hand: [story.holding.skifter for story in hand.stories.values()])


def the_deal_is_rolled_in_the_open(patch):
    patch.setattr(events.Dealt, "seen_by", lambda event, seat: event)


def posts_are_not_sealed(patch):
    patch.setattr(events.Posted, "seen_by", lambda event, seat: event)


LEAKS = [view_tells_the_dice_dealt, view_tells_who_used_a_skifter, the_deal_is_rolled_in_the_open, posts_are_not_sealed]
