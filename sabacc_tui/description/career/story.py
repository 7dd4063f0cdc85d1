"""A finished run in words: how it ended, where each credit went, and what to try next."""

from collections.abc import Iterator
from typing import NamedTuple

from sabacc_tui.career.content import Content
from sabacc_tui.career.file import Career
from sabacc_tui.career.run import BANKROLL, HEATS, LEGS, End, Run, Stop
from sabacc_tui.career.tricks import COOLING, Trick
from sabacc_tui.career.visit import HANDS_FIRST
from sabacc_tui.description.career.shelf import ENDINGS, next_unlock
from sabacc_tui.description.career.wares import lack
from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.text import counted, listed, times

NAME_THE_SHIP, SHIP_LENGTH = "The ship is yours. What is she called?", 24


class Entry(NamedTuple):
    """A line of a run's accounts. A visit's has a mark, and the parts that its credits are made of."""

    words: str
    credits: int
    mark: str = ""
    parts: str = ""


def ending(run: Run, content: Content, ship: str) -> tuple[str, str]:
    """How the run ended: a headline, and a sentence."""
    final = content.final
    match run.end:
        case End.WON:
            name = ship or "your own ship"
            return "Captain", f"You came with {BANKROLL} credits, beat {final.champion.name}, and leave in {name}."
        case End.BEATEN:
            return "So close", "You reached the final, and watched the ship leave."
        case End.SHORT:
            return "Too dear", f"You held every marker, but a seat in the final cost {final.buy_in:,}."
        case End.LATE if run.leg < LEGS:
            return "Too late", f"Too few visits were left, and you were {counted(LEGS - run.leg, 'marker')} short."
        case End.LATE:
            return "Too late", "The final began without you."
        case End.DEBT:
            return "Collected", f"The loan shark came to collect, and you were {run.debt:,} short."
        case End.BROKE:
            return "Broke", "You couldn't pay for any table, and nobody lends twice."
    return "Retired", f"You got up with {counted(run.bankroll, 'credit')}, which few people do."


def highlights(run: Run) -> str:
    trophies, brawls = sum(len(stop.goals) for stop in run.stops), sum(len(stop.beat) for stop in run.stops)
    won = {"marker": run.leg, "side goal": trophies, "brawl": brawls}
    deeds = [counted(count, deed) for deed, count in won.items() if count]
    words = f"You won {listed(deeds) if deeds else 'no marker'}."
    if (best := max(run.stops, key=lambda stop: stop.best_pot, default=None)) and best.best_pot:
        words += f" Your biggest pot at an open table was {best.best_pot:,}, at {best.name}."
    return words


def _visit(stop: Stop) -> Entry:
    parts = {"purse": stop.purse, "goals": stop.paid, "interest": stop.interest, "furniture": -stop.furniture}
    table = f"{'table' if stop.credits else 'cleaned out'} {stop.credits - stop.bought:+,}"
    words = ", ".join([table, *(f"{name} {credits:+,}" for name, credits in parts.items() if credits)])
    return Entry(stop.name, stop.net, "★" if stop.ahead else "×", words)


def accounts(run: Run) -> Iterator[Entry]:
    """In order, and adding up to the bankroll."""
    yield Entry("You came with", BANKROLL)
    for before, stop in enumerate((*run.stops, None)):
        yield from (Entry(dealing.words, dealing.credits) for dealing in run.dealings if dealing.after == before)
        if stop:
            yield _visit(stop)
            if stop.repaid:
                yield Entry("The loan shark collects", -stop.repaid)


def what_to_try(run: Run, content: Content) -> str:
    """The likeliest cause of a loss that the run's own record bears out, and its cure."""
    owned, lost = run.owned(content), [stop for stop in run.stops if not stop.ahead]
    if cleaned_out := sum(not stop.credits for stop in lost):
        return (
            f"You were cleaned out {times(cleaned_out)}, which forfeits the duel. "
            f"Next time, fold more, and challenge after {HANDS_FIRST} hands if the table is going badly."
        )
    if run.end in (End.DEBT, End.BROKE, End.SHORT):
        cure = "keep a buy-in back from the fence" if owned else "challenge before the open table costs much"
        return f"Money ended this run. Next time, {cure}, and play for the side goals."
    if not owned:
        return "You ended with no trick or charm. Good players' duels are close, so next time buy an edge early."
    if (caught := sum(stop.caught for stop in lost)) > 1:
        return (
            f"You were caught {times(caught)} in visits that you lost. "
            f"Next time, rest your tricks as suspicion climbs: a clean hand takes off {COOLING}."
        )
    if idle := next((ware for ware in owned if lack(ware, owned)), None):
        return f"{idle.name} needs {lack(idle, owned)}, which you ended without. Next time, buy that first."
    if any(isinstance(ware, Trick) for ware in owned) and not any(stop.tricks for stop in run.stops):
        return "You held a trick and never used it. Next time, try it: the risk is small while suspicion is low."
    if cheated := sum(stop.cheated for stop in lost if not stop.exposed):
        return (
            f"Champions who beat you got away with {counted(cheated, 'trick')}. "
            "Next time, watch for a habit that comes with their luck, and accuse them."
        )
    if (free := run.as_played_by.slots - len(owned)) > 0:
        return f"You ended with {counted(free, 'empty slot')}. Next time, fill up with things that combine."
    return "No one mistake stands out. Next time, try another build."


def daily_line(run: Run) -> str:
    assert run.end
    marks = "".join(_visit(stop).mark for stop in run.stops)
    hints = counted(run.hints, "hint") if run.hints else "no hints"
    return f"Sabacc daily {run.daily} {marks or '-'} {ENDINGS[run.end]}, {counted(run.bankroll, 'credit')}, {hints}"


def afterword(career: Career, content: Content) -> Iterator[Phrase]:
    run, shelf = career.run, career.shelf
    if run.daily:
        yield Phrase(daily_line(run), Tone.NOTABLE)
    # A ship that was won before there were stars has none.
    if run.starred and shelf.stars:
        yield Phrase("★ A star, for taking no hint.", Tone.NOTABLE)
    elif run.end is End.WON and run.hints:
        yield Phrase(f"You took {counted(run.hints, 'hint')}. A win with none earns a star.")
    elif run.end is not End.WON and run.stops:
        yield Phrase(what_to_try(run, content), Tone.RARE)
    if run.end is End.WON and run.heat == shelf.heat_won < len(HEATS):
        yield Phrase(f"Heat {run.heat + 1} is open. {HEATS[run.heat].words}", Tone.GOOD)
    if words := next_unlock(shelf, content):
        yield Phrase(words, Tone.QUIET)
