"""How a career works, and one cantina's rules."""

from sabacc_tui.career import run as rules
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.run import Road
from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import HANDS_AN_ANTE
from sabacc_tui.text import counted
from sabacc_tui.ui.widgets.help import Block, Pages


def help_pages(road: Road, cantina: Cantina) -> Pages:
    career: list[Block] = [
        f"You have {rules.BANKROLL} credits, and {counted(rules.visits_allowed(road), 'visit')} before the "
        "championship starts. It is all saved after every move, and nothing can be taken back.",
        ("A visit", "Buy in from your bankroll and play the house's game. What you leave with goes back."),
        ("A marker", "Stay to the end, with more credits than the champion. It pays, and opens the next cantina."),
        ("Cashing out", "Between hands you may leave with what you have. It still costs a visit, and wins no marker."),
        ("Side goals", "Each pays once a run, and puts a trophy on your shelf for good."),
        (
            "Trouble",
            "Win a brawl, and that regular stays away next time; a champion comes, but plays worse. "
            f"Lose, and the furniture costs you {rules.FURNITURE:.0%} of the buy-in.",
        ),
        (
            "The loan shark",
            f"Lends once, when you can afford no table, and collects {rules.INTEREST:.0%} more after "
            f"{rules.LOAN_VISITS} visits. If you can't pay, the run is over.",
        ),
        ("The ship", "Bring every marker to the championship. A larger bankroll buys a larger stack."),
    ]
    house: list[Block] = [f"{cantina.name}. {cantina.about}"]
    for game in map(GAMES.__getitem__, dict.fromkeys(cantina.games)):
        in_force = game.in_knockout(cantina.rules, cantina.rules.starting_ante) if cantina.knockout else cantina.rules
        house += [f"# {game.title}", game.pitch, "\n".join(game.summary(in_force))]
    if cantina.knockout:
        house.append(f"The ante doubles every {HANDS_AN_ANTE} hands, and so does the buy-in of a game that has one.")
    house += ["# At the table", *((rival.name, rival.level) for rival in (cantina.champion, *cantina.regulars))]
    return {"A career": career, "This cantina": house}
