"""How a career works, and one cantina's rules."""

from sabacc_tui.career import progress, tricks, visit
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.run import BANKROLL, LEGS, Run
from sabacc_tui.career.terms import HINTS
from sabacc_tui.catalog import GAMES
from sabacc_tui.model.night import HANDS_AN_ANTE
from sabacc_tui.text import counted

# A paragraph, a "# heading", or a term with its meaning.
Passage = str | tuple[str, str]


def game_of(cantina: Cantina, short: bool = False) -> str:
    first, *others = map(GAMES.__getitem__, dict.fromkeys(cantina.games))
    if others:
        return f"{len(others) + 1} games{'' if short else ' in turn'}"
    return first.short if short else first.title


def help_pages(run: Run, cantina: Cantina) -> dict[str, list[Passage]]:
    career: list[Passage] = [
        f"You start with {BANKROLL} credits, and have {run.visits} visits to win {LEGS} markers and then the ship. "
        "It is all saved after every move, and nothing can be taken back.",
        ("The route", "Each leg offers two cantinas, and either's marker will do. A twist changes a house rule."),
        ("Open table", f"Play the regulars for money. After {visit.HANDS_FIRST} hands you may challenge the champion."),
        (
            "The duel",
            "The house stakes you both, and the champion with more on each leg. Each tenth of the buy-in that you win "
            f"or lose at the open table moves your stack by an ante, up to {visit.SWING}. The ante climbs until one of "
            "you is broke. Losing costs only the visit.",
        ),
        ("Side goals", "Each pays once a run, and puts a trophy on your shelf. Trophies open charms and characters."),
        ("The fence", "Sells tricks and charms out of the bankroll that your next buy-in needs."),
        (
            "Trouble",
            "Win a brawl, and that regular stays away next time; a champion plays worse. "
            f"Lose, and the furniture costs you {progress.FURNITURE:.0%} of the buy-in.",
        ),
        (
            "Loan shark",
            f"Lends once, when you can afford no table, and collects {progress.INTEREST:.0%} more after "
            f"{progress.LOAN_VISITS} visits. If you can't pay, the run is over.",
        ),
        ("The coach", f"Gives {HINTS} hints a visit after the first leg. A ship won with none earns a star."),
    ]
    return {"A career": career, "Cheating": cheating_page(), "This cantina": house_page(cantina)}


def cheating_page() -> list[Passage]:
    return [
        *((trick.name, trick.about) for trick in tricks.TRICKS.values()),
        (
            "Suspicion",
            f"It is the chance in 100 that a trick is caught. Each use adds up to {tricks.STIR}, and a hand with "
            f"none takes off {tricks.COOLING}. If caught, you pay {tricks.FINE} antes and lose that trick "
            "for the visit.",
        ),
        ("Charms", "They work by themselves. Those that pay add up, and then those that multiply do."),
        (
            "Tells",
            "Champions cheat too, and a habit often gives it away. Once a duel you may accuse: if you are right they "
            f"pay and stop. If not, you pay {counted(tricks.SLANDER_FINE, 'ante')} and your suspicion rises by "
            f"{tricks.SLANDER}. A Kessel duel has no fines.",
        ),
    ]


def house_page(cantina: Cantina) -> list[Passage]:
    house: list[Passage] = [f"{cantina.name}. {cantina.about}", *([cantina.twist] if cantina.twist else [])]
    for game in map(GAMES.__getitem__, dict.fromkeys(cantina.games)):
        in_force = game.in_knockout(cantina.rules, cantina.rules.starting_ante) if cantina.knockout else cantina.rules
        house += [f"# {game.title}", game.pitch, "\n".join(game.summary(in_force))]
    if cantina.knockout:
        house.append(f"The ante doubles every {HANDS_AN_ANTE} hands, and so does the buy-in of a game that has one.")
    house += ["# Who plays", *((rival.name, rival.level) for rival in (cantina.champion, *cantina.regulars))]
    return house
