"""How to play Spike, under the house rules in force."""

from sabacc_tui.cardkit.corellian_deck import card
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.spike.rules.house_rules import SpikeRules
from sabacc_tui.games.spike.ui.chart import KINDS, TIES
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit.corellian_faces import face
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.cards import SMALL, draw_card
from sabacc_tui.ui.play.help import BETTING_KEYS, BETWEEN_HANDS, TABLE_KEYS, house_rules_page
from sabacc_tui.ui.widgets.help import Pages


def _a_yee_haa(canvas: Canvas) -> int:
    for place, name in enumerate(("+6-circles", "-6-triangles", "sylop")):
        draw_card(canvas.window(place * 12, 0, *SMALL), face(card(name)))
    canvas.put(0, SMALL[1], "A Yee-Haa: a pair and a sylop", "muted")
    return SMALL[1] + 1


def help_pages(house: HouseRules) -> Pages:
    rules = house.of(SpikeRules)
    extra = f", and {rules.spike_ante:,} into the Sabacc pot," if rules.spike_ante else ""
    fee = f" All but standing cost {rules.spike_fee:,}." if rules.spike_fee else ""
    cards = "Gain a card from the deck; replace one from the deck; swap one for the top discard; or stand." + fee
    bet = "Bet", "Check or bet. If someone has bet: see (match it), raise or fold."
    dice = "Dice", "On a double, 1 in 6, every hand is discarded and dealt anew, with as many cards as it had."
    parts = [("Cards", cards), *((dice, bet) if rules.dice_first else (bet, dice))]
    return {
        "Spike": [
            "Hold the cards that add up nearest to 0. They run from -10 to +10, and suits never matter. Everyone pays "
            f"the ante{extra} and gets two cards. Then there are three rounds, each in three parts:",
            *((f"{number}  {title}", words) for number, (title, words) in enumerate(parts, 1)),
            "Then the best hand takes the hand pot. Nothing bombs out. A total of exactly 0 is a Sabacc, and the "
            f"Sabacc pot grows until the best hand is one{', and a Pair or better' if rules.pot_needs_name else ''}.",
        ],
        "Hands": [
            _a_yee_haa,
            "Best first. Sets and runs go by size, so +5 and -5 are a pair. A sylop is worth 0 and is in no set.",
            *((kind.title, f"{words}: {' '.join(map(signed, example))}.") for kind, (words, example) in KINDS.items()),
            TIES,
        ],
        "Keys": [
            ("g  s", "Gain a card, or stand."),
            ("← →", "Choose the Active Card."),
            ("x  w", "Replace it from the deck, or swap it for the top discard."),
            *BETTING_KEYS,
            ("c  5", "The ranking chart, which marks your hand."),
            ("space", "Check, stand, or skip ahead. It never spends credits."),
            *BETWEEN_HANDS,
            *TABLE_KEYS,
        ],
        "House rules": house_rules_page(house, SpikeRules),
    }
