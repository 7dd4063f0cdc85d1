"""Corellian Spike, the 62-card game."""

from sabacc_tui.cardkit.tallies import BEST_POT, HANDS, SABACCS, WON
from sabacc_tui.engine.game import Game, Preset, Tally, lazy, lazy_call
from sabacc_tui.games.spike.rules.house_rules import SpikeRules, summary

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
    begin=lazy_call(__name__, "rules.hand:SpikeHand"),
    bots=lazy(__name__, "bots:BOTS"),
    coach=lazy(__name__, "bots.coach:COACH"),
    appraise=lazy_call(__name__, "bots.appraisal:appraise"),
    deck=lazy("sabacc_tui.cardkit", "corellian_deck:DECK"),
    draws_singly=True,
    ui=lazy(__name__, "ui:UI"),
    lines=lazy(__name__, "description:LINES"),
    print_kit=lazy_call(__name__, "ui.printing:kit"),
)
