"""Choosing what the patrons say. Only public things go into it, so it can't be a tell.

A night's `said` has a bit for each line that was used before the bout on the table. The talk of that bout follows from
those bits and its events, so every screen, a resumed game and Look back all hear the same.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from random import Random

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bout import Event, Occasion, Result, Setup, Status
from sabacc_tui.model.night import Player
from sabacc_tui.model.patrons import PATRONS
from sabacc_tui.model.rivals import Rival
from sabacc_tui.model.sayings import BY_STYLE, OWN

MOST_GREETINGS = 2
# Credits between two players that are worth bringing up.
A_DEBT = 30
# How many hands together it takes to stop bringing up a brawl.
SORE_HANDS = 30
_CHATTINESS = {
    Occasion.BET: 0.15,
    Occasion.RAISE: 0.3,
    Occasion.FOLD: 0.1,
    Occasion.CALL: 0.3,
    Occasion.WIN: 0.6,
    Occasion.BUST: 0.4,
}


def lines_for(name: str, occasion: Occasion) -> Sequence[str]:
    if not (patron := PATRONS.get(name)):
        return ()
    lines, own = list(BY_STYLE[patron.style].get(occasion, ())), OWN.get(name)
    if occasion is Occasion.BET:
        lines += [patron.bets, *(own.bets if own else ())]
    elif occasion is Occasion.WIN:
        lines += [patron.wins, *(own.wins if own else ())]
    elif occasion is Occasion.BROKE and own:
        lines.append(own.leaves)
    return lines


@cache
def _bits() -> dict[str, int]:
    lines = dict.fromkeys(line for name in PATRONS for occasion in Occasion for line in lines_for(name, occasion))
    return {line: 1 << place for place, line in enumerate(lines)}


def saying(name: str, occasion: Occasion, said: int, luck: Random) -> tuple[str, int]:
    """A line that the night hasn't heard, or nothing; and what has been said after it."""
    if luck.random() >= _CHATTINESS.get(occasion, 1):
        return "", said
    if not (fresh := [line for line in lines_for(name, occasion) if not said & _bits()[line]]):
        return "", said
    line = luck.choice(fresh)
    return line, said | _bits()[line]


def quoted(name: str, words: str) -> str:
    return f"{name}: “{words}”"


class Talk:
    """Picks what the patrons say during one bout."""

    def __init__(self, setup: Setup, seated: Sequence[Player], said: int) -> None:
        self.said = said
        self._setup, self._seated = setup, seated
        self._luck: Random | None = None
        self._spoken: set[tuple[int, Occasion]] = set()

    def about(self, event: Event) -> str:
        return self._say(*stirred) if (stirred := event.occasion()) else ""

    def after(self, result: Result) -> Iterator[str]:
        """The last words of a brawl, unless it was drawn."""
        won = {seat: ending.status is Status.WON for seat, ending in result.seats.items()}
        if GAMES[self._setup.game].settles_trouble and any(won.values()):
            yield from filter(
                None, (self._say(seat, Occasion.FLOORS if won[seat] else Occasion.FLOORED) for seat in won)
            )

    def through(self, events: Iterable[Event], result: Result | None) -> int:
        """What has been said once the bout is over."""
        for event in events:
            self.about(event)
        if result:
            list(self.after(result))
        return self.said

    def _say(self, seat: int, occasion: Occasion) -> str:
        player = self._seated[seat - 1]
        if not player.bot or (seat, occasion) in self._spoken:
            return ""
        self._luck = self._luck or Random(f"{self._setup.hand} {self._setup.seats}")
        words, self.said = saying(player.name, occasion, self.said, self._luck)
        if not words:
            return ""
        self._spoken.add((seat, occasion))
        return quoted(player.name, words)


def just_met(me: Player, seated: Iterable[Player]) -> list[Player]:
    """The patrons who are playing their first bout of the night with this person."""
    return [one for one in seated if one.bot and one.name in OWN and one.credits and not (me.tally and one.tally)]


def greetings(patrons: Iterable[Player], rivals: Mapping[str, Rival]) -> list[str]:
    """The greetings of the patrons with most on their minds, weightiest last. A stranger greets only if late."""
    found = [(*_greeting(one, rivals.get(one.name, Rival())), one.name) for one in patrons]
    return [quoted(name, words) for _, words, name in sorted(found) if words][-MOST_GREETINGS:]


def _greeting(patron: Player, rival: Rival) -> tuple[tuple[int, int], str]:
    own = OWN[patron.name]
    if rival.last_brawl and rival.hands_since_brawl < SORE_HANDS:
        return (2, abs(rival.net)), own.lost_brawl if rival.last_brawl == "lost" else own.won_brawl
    if abs(rival.net) >= A_DEBT:
        return (1, abs(rival.net)), (own.down if rival.net > 0 else own.up).format(credits=f"{abs(rival.net):,}")
    if rival.met:
        return (0, rival.hands), own.greets
    return (0, 0), own.arrives if patron.rebuys else ""
