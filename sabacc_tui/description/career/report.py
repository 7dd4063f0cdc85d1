"""What a visit came to."""

from collections.abc import Iterator

from sabacc_tui.career import progress
from sabacc_tui.career.keeping import Keeper, Settled
from sabacc_tui.career.visit import (
    is_one_bout,
)
from sabacc_tui.description.career.shelf import unlocks
from sabacc_tui.description.career.story import Entry
from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.text import counted, listed, times


class VisitReport:
    def __init__(self, keeper: Keeper, settled: Settled) -> None:
        self.career, self.content, self.run = keeper.career, keeper.content, keeper.career.run
        self.terms, self.shelf_before = settled
        self.house, self.stop = self.terms.cantina, self.run.stops[-1]

    def verdict(self) -> tuple[Phrase, str]:
        """The visit's verdict: a headline and a sentence."""
        stop, name = self.stop, self.house.champion.name
        if not stop.played_out:
            return Phrase("Cleaned out", Tone.BAD), "Nobody stakes an empty pocket, so there is no duel."
        length = "" if is_one_bout(self.house) else f" in {counted(stop.duel_hands, 'hand')}"
        if stop.ahead:
            return Phrase("Champion!" if self.terms.is_final else "Marker!", Tone.NOTABLE), f"You beat {name}{length}."
        return Phrase("Not tonight", Tone.RARE), f"{name} won the duel{length}."

    def accounts(self) -> Iterator[Entry]:
        """A side goal's `parts` is its trophy."""
        stop = self.stop
        yield Entry(f"Open table: in for {stop.bought:,}, out with {stop.credits:,}", stop.credits - stop.bought)
        if stop.purse:
            yield Entry(f"{self.house.champion.name}'s purse", stop.purse, "★")
        for goal in self.house.goals:
            if goal.trophy in stop.goals:
                yield Entry(goal.words, goal.pays, "●", goal.trophy)
        rest = {"Broken furniture": -stop.furniture, "Interest": stop.interest, "The loan shark collects": -stop.repaid}
        yield from (Entry(words, credits) for words, credits in rest.items() if credits)

    @property
    def new_back(self) -> str:
        won = self.career.shelf.backs != self.shelf_before.backs
        return f"{self.house.champion.name}'s card back is on your shelf." if won else ""

    def news(self) -> Iterator[Phrase]:
        stop, run, champion = self.stop, self.run, self.house.champion.name
        if stop.played_out and (trick := self.terms.champions_trick):
            used = f"used {trick.name} {times(stop.cheated)}" if stop.cheated else "never cheated"
            fine = f" for a fine of {stop.fines_received:,}" if stop.fines_received else ""
            yield Phrase(f"{champion} {used}{f', and you exposed it{fine}' if stop.exposed else ''}.")
        if stop.caught:
            yield Phrase(f"You were caught {times(stop.caught)}.", Tone.BAD)
        if stop.fines_paid:
            yield Phrase(f"Fines took {stop.fines_paid:,} from your stack.", Tone.BAD)
        if run.tells != self.terms.run.tells:
            yield Phrase(f"You have learnt the tell: {champion} {self.terms.gestures[0]}.", Tone.GOOD)
        had = range(len(self.shelf_before.trophies) + 1, len(self.career.shelf.trophies) + 1)
        if opened := [name for needed, name, _ in unlocks(self.content) if needed in had]:
            words = f"Your trophies open {listed(opened)} for your next {'ordinary ' if run.daily else ''}run."
            yield Phrase(words, Tone.GOOD)
        if run.end:
            return
        if not stop.ahead:
            yield Phrase(f"You have {counted(run.spare_visits, 'visit') if run.spare_visits else 'no visit'} to spare.")
        if away := [name for name in dict.fromkeys(stop.beat) if name != champion]:
            yield Phrase(f"{listed(away)} will stay away next time.")
        if champion in stop.beat:
            yield Phrase(f"{champion} is shaken, and will play worse next time.")
        if run.debt:
            yield Phrase(progress.debt_words(run), Tone.BAD)
