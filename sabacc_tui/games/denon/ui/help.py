"""How to play Denon Rules."""

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.denon.rules.posts import SPECIALS
from sabacc_tui.games.denon.rules.rounds import CAUGHT_FROM, deal
from sabacc_tui.games.denon.ui.faces import face
from sabacc_tui.games.denon.ui.fields import draw_holding
from sabacc_tui.text import listed, signed
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.cards import SMALL, draw_card
from sabacc_tui.ui.play.help import BETWEEN_HANDS, TABLE_KEYS, house_rules_page
from sabacc_tui.ui.widgets.help import Pages


def _specials(canvas: Canvas) -> int:
    across = (canvas.width + 1) // (SMALL[0] + 1)
    for place, special in enumerate(SPECIALS):
        x, y = place % across * (SMALL[0] + 1), place // across * (SMALL[1] + 1)
        draw_card(canvas.window(x, y, *SMALL), face(special))
        canvas.put(x + 2, y + SMALL[1], f"d6 = {special.face}", "muted")
    return y + SMALL[1] + 1


def _worked_deal(canvas: Canvas) -> int:
    draw_holding(canvas.window(0, 0, canvas.width, SMALL[1]), deal((12, 1, 5)))
    return SMALL[1]


def help_pages(rules: HouseRules) -> Pages:
    return {
        "Denon Rules": [
            "Your net score is a Core Value (a d20) plus two Specials, which are 0 or less. After two posts, the "
            "score nearest to 23 or -23 takes the pot. There is no betting, and nobody waits for anybody.",
            ("1  Flash Round", "Lock any of your hand in the InterField, pick options, and roll."),
            (
                "2  Shift",
                "Your d20 is odd half the time. Then all that you left unlocked is erased, and if anything "
                "was, that d20 joins your Core Value.",
            ),
            ("3  Thunder Round", "Options once more."),
            "# Options, in either round",
            ("A card", "A d6 on your Core Value, or one more Special."),
            (
                "A Skifter",
                f"Cheat by +5 or -5. A d100 of {CAUGHT_FROM} or more catches you, and so does a tie for the lead.",
            ),
            "Exactly 23 or -23 is a Sabacc, and rolling beyond is a bomb-out. "
            "The deal or a shift may leave you there, and then you have "
            "until the end of Thunder to get back.",
        ],
        "Specials": [
            _specials,
            f"A d6 names each: {listed(f'{one.title} {signed(one.value)}' for one in SPECIALS)}.",
            "Specials pull you towards -23, which is as good as +23. To go up, leave them exposed and hope for a "
            "shift. What a Flash option brings is never locked.",
        ],
        "A worked hand": [
            _worked_deal,
            ("Deal", "Orrin rolls 12, the Jedi and the Evil One: net -3."),
            (
                "Flash",
                "He locks 8 and the Jedi, and takes a card: +5. His d20 is 5, a shift. It erases the card, the "
                "other 4 and the Evil One, and adds 5: net +13.",
            ),
            ("Thunder", "A card gives +5, and so does a Skifter that passes on 47: +23."),
            ("Outcome", "Vex has an honest +23. The tie exposes Orrin, and Vex wins."),
        ],
        "Keys": [
            ("↑ ↓", "Choose the Core Value, a Special, the card or the Skifter."),
            ("← →", "Move it into the InterField or out, or change the option."),
            ("space", "Lock or free all of it, or pick the next option."),
            ("d  s", "The next kind of card, and the next Skifter."),
            ("l", "Lock the whole hand, or free it."),
            ("enter", "Post and roll."),
            ("tab", "After a hand, see the next seat's dice. A click on a seat does too."),
            ("v", "After a hand, show it as a forum post."),
            *BETWEEN_HANDS,
            *TABLE_KEYS,
            "The odds are exact for the end of the hand, with the best Thunder post. Wins is your share of the pot "
            "against regulars. Where the coach isn't allowed, they are for this post's dice alone.",
        ],
        "House rules": house_rules_page(rules),
    }
