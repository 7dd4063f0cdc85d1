"""What a player is told between visits: how the run stands, the loan, retiring and a new run."""

from sabacc_tui.career import progress, route
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.content import Content
from sabacc_tui.career.run import LEGS, NOVELTY, Run
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import (
    HANDS_FIRST,
    champion_at,
    is_one_bout,
)
from sabacc_tui.description.career.duel import duel_antes
from sabacc_tui.description.table import Phrase, Tone
from sabacc_tui.text import counted

# What a first run is told, by the leg that brings it in.
_NEW = {
    NOVELTY.route: "You choose the way. Either champion's marker will do.",
    NOVELTY.cheating_champions: "Champions cheat from here on. Watch for a tell, and accuse them.",
    NOVELTY.twists: "Each cantina now has a twist, which changes a house rule.",
}
A_VISIT = (
    f"Play the regulars for money. After {HANDS_FIRST} hands you may challenge the champion.",
    "The house stakes your duel, with more if you are ahead. Win it for the marker and the purse.",
    "Losing a duel costs only the visit.",
)
THE_FINAL = (
    "The more you bring to the open table, and win there, the more the house stakes you.",
    "Win that, and the ship is yours.",
    "With a visit to spare and another buy-in, you can try again.",
)
RETIRING = "This run ends for good. Your shelf stays, and you can start another."
ANOTHER_RUN = "Character, heat or daily run"
DAILY = "One try, with the same luck for everyone, and a line to paste."


def advice(run: Run, content: Content) -> list[Phrase]:
    """The one thing that matters most now."""
    if short := progress.shortfall(run, content):
        cure = "There is one who lends." if progress.loan_offered(run, content) else "Sell something to the fence."
        return [Phrase(f"You are {short:,} short of any table. ", Tone.BAD), Phrase(cure)]
    if not run.stops:
        return [Phrase(f"Beat {LEGS} champions and then play for a ship, all in {run.visits} visits.")]
    if run.first and run.stops[-1].marker and run.leg in _NEW:
        return [Phrase("New: ", Tone.GOOD), Phrase(_NEW[run.leg])]
    ahead = f"{counted(LEGS - run.leg, 'marker')} to go. "
    if progress.is_final(content, route.offers(run, content)[0]):
        ahead = "You have your seat at the championship. "
    if run.debt:
        return [Phrase(ahead), Phrase(progress.debt_words(run), Tone.BAD)]
    if run.spare_visits <= 0:
        return [Phrase(ahead), Phrase("Lose a duel now, and the run is over.", Tone.BAD)]
    return [Phrase(ahead), Phrase(f"You can afford to lose {counted(run.spare_visits, 'duel')}.", Tone.QUIET)]


def loan_words(run: Run, loan: int) -> str:
    visits = counted(min(progress.LOAN_VISITS, run.visits_left), "visit")
    return (
        f"You can't afford any table. Something large slides into your booth.\n\n“{loan:,} now. "
        f"{progress.owed_for(loan):,} back after {visits}. I lend once, and I always collect.”"
        "\n\nIf you can't pay then, the run is over."
    )


def duel_stakes(run: Run, content: Content, cantina: Cantina, small: bool = False, aloud: bool = False) -> str:
    """The two stacks, for a player who breaks even at the open table."""
    if is_one_bout(cantina):
        return "Duel: one game"
    run, stack = progress.buy_in(run, content, cantina)
    mine, theirs = duel_antes(Terms(run, content, cantina), stack, stack)
    if aloud:
        return f"In the duel you would start with {mine} antes, and the champion with {theirs}"
    return f"Duel: {mine}{'' if small else ' antes'} v {theirs}"


def champion_words(run: Run, cantina: Cantina) -> str:
    """What follows the champion's name."""
    champion = champion_at(cantina, run)
    return f", {'shaken' if champion.name in run.licking_wounds(cantina.key) else 'champion'}: {champion.level}"
