"""The terms of a duel, in words."""

from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.shelf import Shelf
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import (
    CAP,
    DUEL_ANTE,
    Duel,
    Takings,
    duel_stacks,
    is_one_bout,
)
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.text import counted

TELL_ODDS = "comes 3 times in 4 when they cheat, and seldom otherwise"
ACCUSING = "You may accuse once."


def duel_antes(terms: Terms, bought: int, credits: int) -> tuple[int, int]:
    """The player's stack and the champion's, after leaving the open table with these credits."""
    mine, theirs = duel_stacks(terms, Takings(bought, credits))
    return mine // DUEL_ANTE, theirs // DUEL_ANTE


def tell_words(terms: Terms) -> str:
    if terms.known_tell:
        return f"The tell: {terms.known_tell}. It {TELL_ODDS}."
    return f"Of their two gestures, one {TELL_ODDS}."


def duel_rules(cantina: Cantina) -> str:
    if is_one_bout(cantina):
        return f"It is one {GAMES[cantina.games[0]].bout}, heads-up. The house stakes you."
    return f"Play till one is broke. At most {CAP} antes a hand; antes double every {Duel.hands_an_ante} hands."


def duel_title(terms: Terms) -> str:
    return f"The duel for the {'ship' if terms.is_final else 'marker'}"


def swing_words(terms: Terms, takings: Takings) -> str:
    """What the open table has done to the player's stack, if anything."""
    mine, even = (duel_antes(terms, takings.bought, left)[0] for left in (takings.credits, takings.bought))
    if mine == even:
        return ""
    return f"so the house stakes you {counted(abs(mine - even), 'ante')} {'more' if mine > even else 'fewer'}"


def greeting(terms: Terms, shelf: Shelf) -> str:
    return f"“{terms.greeting(terms.cantina.key in (*shelf.visited, *shelf.backs))}”"


def about_the_champion(terms: Terms) -> list[Phrase]:
    if not (trick := terms.champions_trick):
        return [Phrase("Plays it straight tonight.")]
    often = f" in {terms.champion_cheats:.0%} of the hands where it could help."
    return [Phrase("Cheats with "), Phrase(trick.name, Tone.BAD), Phrase(often)]
