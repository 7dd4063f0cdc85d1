"""Corellian Spike, the 62-card game."""

from collections.abc import Mapping

from sabacc_tui.cardkit.tallies import BEST_POT, HANDS, SABACCS, WON
from sabacc_tui.engine.bots import Bot
from sabacc_tui.engine.bout import Bout, Setup, View
from sabacc_tui.engine.coach import Coach
from sabacc_tui.engine.game import Game, Preset, Tally
from sabacc_tui.games.spike.rules.house_rules import SpikeRules, summary


def _begin(setup: Setup) -> Bout[View]:
    from sabacc_tui.games.spike.rules.hand import Hand

    return Hand(setup)


def _bots() -> Mapping[str, Bot]:
    from sabacc_tui.games.spike.bots import BOTS

    return BOTS


def _coach() -> Coach:
    from sabacc_tui.games.spike.bots.coach import COACH

    return COACH


def _ui() -> object:
    from sabacc_tui.games.spike.ui import UI

    return UI


GAME = Game(
    name="spike",
    title="Corellian Spike",
    short_title="Spike",
    pitch="Three rounds to reach zero, unless the spike dice take your hand away.",
    seats_note="Four or five is a lively table.",
    dealer_names_ante=True,
    plays_for_sabacc_pot=True,
    stirs_trouble=True,
    rules=SpikeRules,
    presets={
        "Casino": Preset(
            {"spike_fee": 3, "spike_dice": "before-bets", "spike_pot": "named"},
            "In Spike, cards cost 3, and the Sabacc pot takes a named hand.",
        ),
    },
    summary=summary,
    sabacc_ante=lambda rules: rules.of(SpikeRules).spike_ante,
    tallies=(HANDS, WON, BEST_POT, SABACCS, Tally("named", "Named hands")),
    begin=_begin,
    bots=_bots,
    coach=_coach,
    ui=_ui,
)
