"""Until the end, a rival's die is secret."""

from sabacc_tui.engine.steps import Roll
from tests.helpers import leak_in_view
from tests.tiny.rules import Rolled, Throw


def redeal(throw, seat, rng):
    if throw.result:
        return throw.steps
    rollers = iter(event.seat for event in throw.events)
    hidden = [isinstance(step, Roll) and next(rollers) != seat for step in throw.steps]
    return [Roll(rng.randint(1, throw.sides)) if new else step for step, new in zip(throw.steps, hidden, strict=True)]


def view_tells_every_die(patch):
    leak_in_view(patch, Throw, lambda throw: list(throw.faces.values()))


def dice_are_rolled_in_the_open(patch):
    patch.setattr(Rolled, "seen_by", lambda event, seat: event)


LEAKS = [view_tells_every_die, dice_are_rolled_in_the_open]
