"""How to play Coruscant Shift, under the house rules in force."""

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.coruscant.rules.house_rules import CoruscantRules
from sabacc_tui.ui.play.help import BETTING_KEYS, BETWEEN_HANDS, TABLE_KEYS, house_rules_page
from sabacc_tui.ui.widgets.help import Pages


def help_pages(house: HouseRules) -> Pages:
    ties = "The higher total, and then the highest plus card. Hands still level split the pot."
    return {
        "Coruscant": [
            "Everyone antes and gets five cards, from -10 to +10 in three suits. The gold die names a total: 0, ±5 or "
            "±10. The silver die names a suit: ● circles, ▲ triangles or ■ squares.",
            ("1  Keep", "Set aside at least one card. Rivals see only how many."),
            ("2  Bet", "Check or bet. If someone has bet: see (match it), raise or fold."),
            ("3  Shift", "Every card that you didn't keep is replaced. Add any of the new ones, or none."),
            ("4  Bet", "Once more, and then what each has kept is shown."),
        ],
        "Hands": [
            ("1  Distance", "Nearest to the target wins, on either side."),
            ("2  Suit", "Then the most cards of the target suit. A ◆ sylop is worth 0, and counts as one."),
            ("3  Ties", "The pot is split." if house.of(CoruscantRules).splits_ties else ties),
            "Most hands end on target, so the suit decides most pots. Keeping fewer cards brings more new ones.",
        ],
        "Keys": [
            ("a to e", "Pick a card, or put it back. A tap does the same."),
            ("space", "Pick what ranks best now. In the betting, check."),
            ("enter", "Keep, or add, the cards that are picked."),
            *BETTING_KEYS,
            *BETWEEN_HANDS,
            *TABLE_KEYS,
        ],
        "House rules": house_rules_page(house, CoruscantRules),
    }
