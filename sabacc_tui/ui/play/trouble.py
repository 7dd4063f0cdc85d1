"""Trouble on the screen: what is said and asked about a grudge."""

from typing import Any

from sabacc_tui.catalog import game_for_trouble
from sabacc_tui.table.frames import BuyRound, Fight, LetGo, NightView, Throw, price_of_a_round
from sabacc_tui.ui.paint.canvas import fit
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.widgets.keys import Key

_CAUSES = {
    "cheat": "{} was caught cheating.",
    "beaten": "{} beat a hand that should have won.",
    "fleeced": "{} took half your credits or more.",
}


def rival_answered(before: NightView, night: NightView) -> bool:
    """Whether somebody other than the player has just answered one."""
    was = before.grudge
    return bool(was and was != night.grudge and not (night.me and was.asked == night.me.id))


def throws_drink(before: NightView, night: NightView) -> bool:
    return bool(before.grudge and not before.grudge.thrown and night.grudge and night.grudge.thrown)


def quarrel_words(night: NightView, by_name: bool) -> tuple[str, str]:
    """For the player who is being asked, who at a shared keyboard must be named."""
    assert night.grudge
    thrower, target, stake = night.quarrel
    prize = f"{stake:,} credits" if stake else "pride"
    peace = "buy you a round" if price_of_a_round(stake) else "back down"
    one, other = fit(thrower.name, 16), fit(target.name, 16)
    if night.grudge.thrown:
        why = "for cheating" if night.grudge.why == "cheat" else "over that pot"
        return (
            f"Trouble! {one} throws a drink at {other if by_name else 'you'}, {why}.",
            f"Fight, and it's {game_for_trouble().trouble_words(night.rules)} for {prize}. Then play goes on.",
        )
    opening = f"Trouble, {one}!" if by_name else "Trouble!"
    return (
        f"{opening} {_CAUSES[night.grudge.why].format(other)}",
        f"Throw your drink, and {other} must either brawl with you for {prize} or {peace}.",
    )


def quarrel_keys(board: Board[Any]) -> list[Key]:
    night = board.night
    if not (night.grudge and night.grudge.thrown):
        return [board.move_key("y", "Throw your drink", Throw()), board.move_key("l", "Let it go", LetGo())]
    price = price_of_a_round(night.quarrel[2])
    peace = f"Buy a round for {price:,}" if price else "Back down"
    return [board.move_key("y", "Fight", Fight()), board.move_key("b", peace, BuyRound())]


def onlookers_words(night: NightView) -> str:
    assert night.grudge
    thrower, target, stake = night.quarrel
    one, other = fit(thrower.name, 12), "you" if target == night.me else fit(target.name, 12)
    if not night.grudge.thrown:
        return f"{one} glares at {other}, and reaches for a drink…"
    return f"Will {other} fight {one} for {stake or 'pride'}, or make peace?"
