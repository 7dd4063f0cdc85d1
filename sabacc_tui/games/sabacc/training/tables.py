"""The tables that a master is trained at: their sizes, rules, stacks and rivals."""

from random import Random

from sabacc_tui.engine.bout import Seat, Setup
from sabacc_tui.engine.credits import CHIP, in_chips
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.games.sabacc import GAME
from sabacc_tui.games.sabacc.bots.baselines import BASELINES
from sabacc_tui.model.house_rules import house_rules

# A baseline that is never met, to show how the master does against a stranger.
HELD_OUT = "lurker"
_BASELINES = [name for name in BASELINES if name != HELD_OUT]
# How often each is chosen.
_SEATS = {2: 12, 3: 4, 4: 1, 5: 4, 6: 0.3, 7: 0.3, 8: 0.3}
_RIVALS = {"regular": 0.45, "master": 0.25} | dict.fromkeys(_BASELINES, 0.3 / len(_BASELINES))
_USUAL_RULES, _PRESETS, _USUAL_STAKES = 0.7, 0.2, 0.8
_VARIATIONS: dict[str, tuple[object, ...]] = {
    "hand_size": (1, 2, 2, 3),
    "bomb_out_penalty": ("ante", "ante", "hand-pot"),
    "shift_on": ((), (1,), (1, 2), (1, 2), (1, 2, 3, 4)),
    "shift_timing": ("after-draw", "after-draw", "any-time"),
    "shift_effect": ("pass", "pass", "redeal"),
    "call_turn": (1, 2, 3, 5, 5, 7, 10),
    "field": (False, True),
    "call_penalty": (False, False, True),
    "bet_limit": (0, 0, 0, 6, 30),
}


def random_setup(rng: Random) -> Setup:
    rules, (seats,) = _random_rules(rng), rng.choices(list(_SEATS), list(_SEATS.values()))
    ante, stacks = rules.starting_ante, [rules.starting_credits] * seats
    sabacc_pot = ante * rng.choice((0, 0, 0, 1, 1, 2, 3, 6))
    if rng.random() > _USUAL_STAKES:
        ante, deepest = rng.choice((3, 3, 6, 9, 15, 30)), rng.choice((300, 600, 900, 3000))
        stacks = [ante + CHIP + in_chips(deepest * rng.random()) for _ in stacks]
        sabacc_pot = ante * rng.choice((0, 0, 2, 5, 20, 100))
    return Setup(GAME.name, tuple(Seat("Bot", stack) for stack in stacks), seats, ante, rules, sabacc_pot=sabacc_pot)


def _random_rules(rng: Random) -> HouseRules:
    pick = rng.random()
    if pick < _USUAL_RULES:
        return HouseRules()
    if pick < _USUAL_RULES + _PRESETS:
        return house_rules(rng.choice(list(GAME.presets.values())).changes)
    return house_rules({key: rng.choice(values) for key, values in _VARIATIONS.items()})


def random_rival(rng: Random) -> str:
    return rng.choices(list(_RIVALS), list(_RIVALS.values()))[0]
