"""How to play Kessel, under the house rules in force."""

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.kessel.rules.cards import card
from sabacc_tui.games.kessel.rules.house_rules import KesselRules
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.games.kessel.ui.cards import draw_card
from sabacc_tui.games.kessel.words import NICKNAMES
from sabacc_tui.text import counted
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.play.help import BETWEEN_HANDS, TABLE_KEYS, house_rules_page
from sabacc_tui.ui.widgets.help import Pages


def _cards(canvas: Canvas) -> int:
    wide = 11 if canvas.width >= 48 else 9
    for place, name in enumerate(("sand-3", "blood-3", "sand-impostor", "blood-sylop")):
        draw_card(canvas.window(place * (wide + 1), 0, wide, 7), card(name))
    return 7


def token_rules(rules: KesselRules) -> tuple[str, str]:
    gets = "secretly chooses" if rules.kessel_choose_tokens else "gets"
    return (
        f"Each seat {gets} {counted(rules.kessel_tokens, 'token')}. They lie face up once all have theirs, and "
        "each works once a game. A rival is another seat that is still in and has no Immunity. It is standing if "
        "its latest move was to stand.",
        "Embezzled chips go to your pot, so you keep them only by winning. Pure Sabacc still beats a Prime pair.",
    )


def help_pages(house: HouseRules) -> Pages:
    rules = house.of(KesselRules)
    early = " A turn in which everybody just stands is the last." if rules.kessel_early_reveal else ""
    token_first = "may play a shift token, and then " if rules.kessel_tokens else ""
    holding, rulings = token_rules(rules)
    return {
        "Kessel": [
            f"Each seat pays {rules.kessel_buy_in:,} credits for {rules.kessel_chips} chips, and the last seat with "
            "chips takes all the credits. You hold one Sand card (▲) and one Blood card (▼), and want them to match.",
            f"A round has three turns.{early} In each you {token_first}make one move:",
            ("Stand", "Free. You may still draw in a later turn."),
            ("Draw", "A chip goes from your stock to your pot. Look at a new card, and keep it or drop it."),
            ("Take", "A chip too. Swap your card for the top discard of its deck."),
            "Then the cards are shown. The best hand gets its pot back. Every other seat loses its pot, and from its "
            "stock as many chips as its cards are apart, or 1 for a pair. A seat with none left is out.",
        ],
        "Hands": [
            _cards,
            ("Pure Sabacc", "Both Sylops. It beats everything."),
            ("Sabacc", "A pair. The lower the better: 1-1 beats 6-6."),
            ("Any other hand", "The closer the better, and then the lower: 1-2, 2-3 and on to 1-6."),
            ("Sylop ✶", "It copies your other card, so it always makes a pair."),
            ("Impostor ?", "At the reveal you roll two dice, and pick one as its value."),
            "Each deck has three each of 1 to 6, three Impostors and one Sylop. Equal best hands all win.",
        ],
        "Tokens": [
            f"{holding} A small table shows the names in brackets.",
            rulings,
            *(
                (token.label, f"{meaning} ({NICKNAMES[token]})" if token in NICKNAMES else meaning)
                for token, meaning in MEANINGS.items()
            ),
        ],
        "Keys": [
            ("s", "Stand."),
            ("d  f", "Draw from the Sand deck, or the Blood deck."),
            ("e  r", "Take the top Sand discard, or the top Blood one."),
            ("k  x", "Keep the card that you drew, or drop it."),
            ("← →", "Pick the left die or the right."),
            ("t", "Your tokens, and what each would do now. ↑ ↓ choose one, ← → a rival, and Enter plays it."),
            ("space", "Stand, keep the better card, pick the better die, or skip ahead. It never spends anything."),
            ("5", "The last round's hands."),
            ("n  o", "Between games: play again, or change to another game."),
            BETWEEN_HANDS[-1],
            *TABLE_KEYS,
        ],
        "House rules": house_rules_page(house, KesselRules),
    }
