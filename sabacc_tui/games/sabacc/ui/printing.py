"""The 76 cards, to print."""

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.sabacc.rules.cards import Card
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.ui.faces import face
from sabacc_tui.games.sabacc.ui.help import help_pages
from sabacc_tui.text import listed
from sabacc_tui.ui.printing.kit import BETTING, Front, Kit, front_of


def _front(card: Card) -> Front:
    if not card.suit:
        return front_of(face(card), "face card")
    return front_of(face(card), "" if card.rank.isdigit() else f"of {card.suit.title()}")


def kit(house: HouseRules) -> Kit:
    rules = house.of(SabaccRules)
    needs = [*BETTING, ("Discards", "They lie face up, and are shuffled to make a new deck when it runs out.")]
    if rules.shift_on:
        die = f"One with {rules.shift_die} sides, or as many numbered slips in a cup."
        die += f" A shift comes on {listed(map(str, rules.shift_on), 'or')}."
        if rules.shifts_any_time:
            die += " Then toss a coin, and draw lots among the seats still in."
            die += " It strikes only on heads, and if the lot falls to whoever just moved."
        needs.append(("Die", die))
    return Kit(_front, help_pages(house), needs)
