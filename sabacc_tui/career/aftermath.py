"""What follows a hand at a visit's table: fines, what charms ask about it, and the house's pay."""

from dataclasses import replace

from sabacc_tui.career.cheating import Cheating
from sabacc_tui.career.glimpses import appraise
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.engine.bout import Status, View
from sabacc_tui.model.night import Night, Player
from sabacc_tui.table import books

# For charms: the worth of a hand that is strong, and the suspicion of a player who is watched.
STRONG, WATCHED = 0.85, 15


def facts_of(view: View, before: Night, cheating: Cheating) -> set[str]:
    """What charms can ask about the hand that has just ended."""
    assert view.result and view.seat
    ending, hand = view.result.seats[view.seat], appraise(view)
    won, folded = ending.status is Status.WON, ending.status is Status.FOLDED
    facts = {
        "won": won,
        "lost": not (won or folded),
        "folded": folded,
        "strong": hand.worth >= STRONG and not folded,
        "four-cards": len(hand.cards) >= 4,
        "streak": won and cheating.won_last_hand,
        "behind": before.player(PLAYER).credits < max(player.credits for player in before.players),
        "clean": not cheating.hand.used,
        "trick": bool(cheating.hand.used),
        "watched": cheating.suspicion >= WATCHED,
    }
    return {fact for fact, holds in {**ending.tally, **facts}.items() if holds}


def chief_rival(night: Night) -> Player:
    """Who takes a cheat's fine, and throws the drink."""
    return max((one for one in night.players if one.bot), key=lambda one: one.credits)


def with_credits(night: Night, player: Player, more: int) -> Night:
    return books.with_player(night, replace(player, credits=player.credits + more))


def fined(night: Night, owed: int) -> Night:
    """The night once the player has had what they are `owed`, which may be less than 0. A decided duel stays so."""
    me, rival = night.player(PLAYER), chief_rival(night)
    paid = min(max(owed, -me.credits), rival.credits) if me.credits and rival.credits else 0
    return with_credits(with_credits(night, me, paid), rival, -paid)
