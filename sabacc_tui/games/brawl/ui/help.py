"""How to brawl."""

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.engine.voice import Voice
from sabacc_tui.games.brawl.rules.confusion import MIDDLE, Confusion
from sabacc_tui.games.brawl.rules.house_rules import BrawlRules
from sabacc_tui.games.brawl.rules.setting_up import SHORT_ROUNDS
from sabacc_tui.games.brawl.words import ABILITIES
from sabacc_tui.ui.play.help import TABLE_KEYS, house_rules_page
from sabacc_tui.ui.widgets.help import Block, Pages


def _sums(event: Confusion) -> str:
    low = sorted({min(event.sums), max(event.sums)})
    spans = [low, [2 * MIDDLE - total for total in reversed(low)]] if low[0] < MIDDLE - 1 else [low]
    return " or ".join("–".join(map(str, span)) for span in spans)


def help_pages(house: HouseRules) -> Pages:
    rules = house.of(BrawlRules)
    voice = Voice({2: "the enemy"}, you=1)
    events: list[Block] = [(_sums(event), f"{event.title}. {event.effect(voice, 1)}") for event in Confusion]
    return {
        "Brawl": [
            "Fell figures to score their cost.",
            (
                "A short brawl",
                "You and your rival are on the map, marked ★. The leader who falls loses, whatever the points. If "
                f"both stand after round {SHORT_ROUNDS}, most points wins. No event takes or turns a leader.",
            ),
            (
                "A full brawl",
                "When the gawkers are gone and only one squad stands, most points wins, even for a squad that was "
                "wiped out.",
            ),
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
        ],
        "Map": [
            ("Wh  RO  it  T1", "Yours, an enemy, a gawker and a trooper. A name dims once it has acted."),
            ("W'R i", "The same, cut short where a small map has them side by side."),
            ("Wounds", "A hurt figure is underlined, or has a black eye and a bar. The squad list has the numbers."),
            ("Light, dots", "Where the figure in hand can go. A dot is within 6, and safe. With few colours, : and ."),
            ("!", "A square within 6 where an enemy could attack it next. d hatches all such squares."),
            ("✕", "A free attack that the path provokes, and who makes it."),
            ("→  o<", "The enemy's last moves, and the fallen."),
            ("Tapping", "Tap a square or a target, and then the first button. A tap at the edge scrolls."),
            "The barman and the band take no part, and are in nobody's way.",
        ],
        "Abilities": [(str(ability), meaning) for ability, meaning in ABILITIES.items()],
        "Events": [
            "Add the initiative rolls. Up to 22, 'you' is the low roller; above it, the high roller.",
            *events,
        ],
        "Keys": [
            ("arrows  tab  t", "Move the cursor; the next figure of yours; the next target."),
            ("5 6 7 ...", "Aim at that target in the list. Escape cancels the aim."),
            ("d", "Show or hide all of the enemy's reach."),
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
