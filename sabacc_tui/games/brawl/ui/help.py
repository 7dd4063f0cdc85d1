"""How to brawl."""

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.brawl.rules.confusion import MIDDLE, Confusion
from sabacc_tui.games.brawl.rules.house_rules import BrawlRules
from sabacc_tui.games.brawl.ui.words import ABILITIES
from sabacc_tui.ui.play.help import TABLE_KEYS, house_rules_page
from sabacc_tui.ui.widgets.help import Block, Pages


def _sums(event: Confusion) -> str:
    low = sorted({min(event.sums), max(event.sums)})
    spans = [low, [2 * MIDDLE - total for total in reversed(low)]] if low[0] < MIDDLE - 1 else [low]
    return " or ".join("-".join(map(str, span)) for span in spans)


def help_pages(house: HouseRules) -> Pages:
    rules = house.of(BrawlRules)
    voice = Voice({2: "the enemy"}, you=1)
    events: list[Block] = [(_sums(event), f"{event.title}. {event.effect(voice, 1)}") for event in Confusion]
    return {
        "Brawl": [
            "Fell figures to score their cost. When the gawkers are gone and only one squad stands, most points "
            "wins, even for a squad that was wiped out.",
            ("A round", "An event, then the sides take turns to activate two figures each."),
            (
                "An activation",
                "Move up to 6 and attack, in either order, or move up to 12. A diagonal costs 2, and furniture "
                "doubles the cost.",
            ),
            ("An attack", "On a neighbour: d20 + Attack against Defense. A 20 doubles the damage."),
            ("Walking away", "Leaving a square beside an enemy gives it a free attack, marked ✕."),
            (
                "Gawkers",
                "One that you attack and don't fell joins your opponent. After each round each squad gains the "
                f"nearest {'gawker' if rules.tension == 1 else f'{rules.tension} gawkers'}. In round 1 you must "
                "attack one if you safely can.",
            ),
            ("Troopers", "They shoot at both squads, and either side may activate them."),
            (
                "On the map",
                "+A is yours, -A the enemy's, a a gawker and !A a trooper. A small letter has acted, and an "
                "underlined one is hurt. *a is a gawker in reach. With few colours, : marks a move of 6 and . "
                "one of 12.",
            ),
        ],
        "Abilities": [(str(ability), meaning) for ability, meaning in ABILITIES.items()],
        "Events": [
            "Add the initiative rolls. Up to 22, 'you' is the low roller; above it, the high roller.",
            *events,
        ],
        "Keys": [
            ("arrows  tab  t", "Move the cursor; the next figure of yours; the next target."),
            ("enter", "Do what the first button says. On a target, walk there and attack."),
            ("x  u", "End the activation. Undo its move, until it is sent."),
            ("b  g  z", "Bribe, grenade or sucker punch, when an event allows."),
            ("j", "Jab: attack without Mighty Swing, so as to move afterwards."),
            ("a", "Let the coach make this one decision."),
            ("n", "Afterwards: a rematch, or back to the table."),
            *TABLE_KEYS,
        ],
        "House rules": house_rules_page(house, BrawlRules),
    }
