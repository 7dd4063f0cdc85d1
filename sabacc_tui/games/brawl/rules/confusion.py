"""Mass Confusion: the event that the two initiative rolls bring."""

from enum import Enum

from sabacc_tui.engine.voice import Voice
from sabacc_tui.text import capital

# Sums mirror each other about this one: below it an event favours the low roller, and above it the high roller.
MIDDLE = 21


class Confusion(Enum):
    DRINKS = "Drinks Are On Me", range(3, 6), "{you} pick{s} a gawker, who joins {your} squad."
    NERF_HERDER = "You're A No Good Nerf Herder", range(6, 9), "{you} pick{s} a gawker, who joins {their} squad."
    OFFER = "An Offer You Can't Refuse", range(9, 11), "{you} pick{s} one of {their} figures, who changes sides."
    THEIR_KIND = "We Don't Need Their Kind", range(11, 13), "{you} must give a figure to {their} squad."
    BACK = (
        "He's Back For More",
        range(13, 15),
        "{you} bring{s} back a figure that {their} squad felled, and its points are lost.",
    )
    BERSERK = "He's Gone Berserk", (15,), "{your} first figure may shoot, or throw any grenades."
    SENSE = "Knock Some Sense Into Him", (16,), "whoever {your} first figure hits is unhurt, and joins its squad."
    BRIBE = "Offer A Bribe", (17,), "{your} first figure may bribe a neighbour to change sides, 3 times in 4."
    SUCKER_PUNCH = "Sucker Punch", (18,), "{your} first figure may attack an ally, for double points if it falls."
    QUIET = "Quiet As A Mouse Droid", (19,), "{your} first figure provokes no attacks of opportunity."
    AUTHORITIES = (
        "Summon The Authorities",
        (20,),
        "{you} call{s} troopers to an edge. Either side may give them orders.",
    )
    ATTENTION = (
        "You've Got The Crowd's Attention",
        (21,),
        "this round, felling a figure with a natural 20 scores double.",
    )
    ALLIANCES = (
        "Strange Alliances",
        (22,),
        "each side secretly gives up a figure. The dearer gift scores twice the difference.",
    )

    def __init__(self, title: str, sums: range | tuple[int], effect: str) -> None:
        self.title, self.sums, self._effect = title, sums, effect

    def effect(self, voice: Voice, favoured: int) -> str:
        you, your, their = voice.whom(favoured), voice.whose(favoured), voice.whose(3 - favoured)
        sentence = self._effect.format(you=you, your=your, their=their, s="" if favoured == voice.you else "s")
        return sentence if self._effect[0] == "{" and favoured != voice.you else capital(sentence)


# The events that give the favoured seat's first figure something that it can't otherwise do.
PERKS = (Confusion.BERSERK, Confusion.SENSE, Confusion.BRIBE, Confusion.SUCKER_PUNCH, Confusion.QUIET)


def confusion_for(total: int) -> tuple[Confusion, bool]:
    """The event, and whether it favours the low roller."""
    low = total <= MIDDLE + 1
    return next(event for event in Confusion if (total if low else 2 * MIDDLE - total) in event.sums), low
