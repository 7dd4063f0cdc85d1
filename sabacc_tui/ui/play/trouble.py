"""Trouble on the screen: what is said and asked about a grudge."""

from sabacc_tui.table.frames import NightView
from sabacc_tui.ui.paint.canvas import fit


def rival_answered(before: NightView, night: NightView) -> bool:
    """Whether somebody other than the player has just answered one."""
    was = before.grudge
    return bool(was and was != night.grudge and not (night.me and was.asked == night.me.id))


def throws_drink(before: NightView, night: NightView) -> bool:
    return bool(before.grudge and not before.grudge.thrown and night.grudge and night.grudge.thrown)


def onlookers_words(night: NightView) -> str:
    assert night.grudge
    thrower, target, stake = night.quarrel
    one, other = fit(thrower.name, 12), "you" if target == night.me else fit(target.name, 12)
    if not night.grudge.thrown:
        return f"{one} glares at {other}, and reaches for a drink…"
    return f"Will {other} fight {one} for {stake or 'pride'}, or make peace?"
