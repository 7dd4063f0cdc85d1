"""How to play the card game, under the house rules in force."""

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.sabacc.rules.cards import FACES, card
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules
from sabacc_tui.games.sabacc.ui.faces import face
from sabacc_tui.text import counted, signed
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.cards import SMALL, draw_card
from sabacc_tui.ui.play.help import BETTING_KEYS, BETWEEN_HANDS, TABLE_KEYS, house_rules_page
from sabacc_tui.ui.widgets.help import Block, Pages


def _best_hands(canvas: Canvas) -> int:
    """Side by side, or one under the other where they don't fit."""
    hands = {"The Idiot's Array": "idiot 2-coins 3-sabers", "A Pure Sabacc: 15 + 8": "ace-flasks 8-staves"}
    corners = [(0, 0), (42, 0) if canvas.width >= 65 else (0, SMALL[1] + 2)]
    for (left, top), (title, names) in zip(corners, hands.items(), strict=True):
        for place, name in enumerate(names.split()):
            draw_card(canvas.window(left + place * 12, top, *SMALL), face(card(name)))
        canvas.put(left, top + SMALL[1], title, "muted")
    return corners[-1][1] + SMALL[1] + 1


def _field_page(rules: SabaccRules) -> list[Block]:
    page: list[Block] = []
    if rules.field:
        page += [
            "After each draw, stand, switch or call, you may lock one card in the interference field. No shift can "
            "touch it there. But everyone sees it, and you can never switch it or take it back.",
            ("l", "Lock the Active Card."),
            ("space", "Lock nothing."),
            "Lock a hand that you are happy with, a card a turn. Once it is all locked, it is safe.",
        ]
    if rules.ties != "split":
        page.append(("Sudden demise", "Hands that tie each take one more card, and the better one wins."))
    if rules.call_penalty:
        page.append(("Call penalty", "If you call and win nothing, you pay what a bomb-out does."))
    return page


def _when_it_shifts(rules: SabaccRules) -> str:
    if rules.shifts_any_time:
        return f"After any move, the shift die may strike: {rules.shift_odds} a turn"
    return (
        "The cards shift every turn"
        if rules.shift_chance == 1
        else f"The shift die is rolled: {rules.shift_odds} a turn"
    )


def help_pages(house: HouseRules) -> Pages:
    rules = house.of(SabaccRules)
    extra = f", and {rules.sabacc_ante:,} into the Sabacc pot," if rules.sabacc_ante else ""
    last_roll = ", after one last chance of a shift" if rules.shift_on else ""
    penalty = rules.bomb_out_penalty.replace("-", " ")
    effect = "every hand loses a random card to the seat on its right"
    if rules.redeals:
        effect = "every card is dealt again"
    unless = "unless it is locked in the field" if rules.field else "so no hand is ever safe"
    return {
        "Sabacc": [
            f"Hold the cards that add up nearest to 23 or -23, without going beyond. Everyone pays the ante{extra} "
            f"and gets {counted(rules.hand_size, 'card')}. Then each turn has three parts:",
            ("1  Bet", "Check or bet. If someone has bet: see (match it), raise or fold."),
            ("2  Draw", "Draw a card, switch one for a new one, or stand."),
            (
                "3  Shift",
                f"{_when_it_shifts(rules)}. Then {effect}, {unless}."
                if rules.shift_on
                else "These house rules have no shifts.",
            ),
            f"From turn {rules.call_turn} you may call instead of drawing. That ends the hand{last_roll}, "
            f"and the best hand takes the hand pot. After turn {rules.max_turns} the house calls.",
            f"A hand beyond 23 or -23, or at exactly 0, is a bomb-out. It counts only at the showdown, where it pays "
            f"the {penalty} into the Sabacc pot. That pot grows until the best hand is a Sabacc (23 or -23) or an "
            "Idiot's Array (the Idiot, a 2 and a 3).",
        ],
        **({"The field" if rules.field else "Extras": extras} if (extras := _field_page(rules)) else {}),
        "Hands": [
            _best_hands,
            ("Idiot's Array", "Exactly the Idiot, a 2 and a 3. It beats everything."),
            ("Pure Sabacc", "+23."),
            ("Tainted Sabacc", "-23."),
            ("Any other total", "The nearest to 23 or -23 wins, and plus wins a tie."),
            ("Bomb-out", "Above 23, below -23, or 0."),
            "The deck has four suits from 1 to 15, and two each of: "
            + ", ".join(f"{name}\xa0{signed(value)}" for name, value in FACES.items())
            + ".",
        ],
        "Keys": [
            *BETTING_KEYS,
            ("d  s  c", "Draw, stand, call."),
            ("← →  w", "Choose the Active Card, and switch it for a new one."),
            ("p", "Stand pat: check and stand until a bet, a shift or a chance to call."),
            ("space", "Check, stand, or skip ahead. It never spends credits."),
            *BETWEEN_HANDS,
            *TABLE_KEYS,
        ],
        "House rules": house_rules_page(house, SabaccRules),
    }
