"""Kessel Sabacc: two cards, three turns, and the last seat with chips wins."""

from sabacc_tui.cardkit.tallies import BEST_POT
from sabacc_tui.engine.game import Game, Measure, Preset, lazy, lazy_call
from sabacc_tui.games.kessel.rules import tallies
from sabacc_tui.games.kessel.rules.house_rules import KesselRules, in_knockout, knockout_stake, summary

GAME = Game(
    name="kessel",
    title="Kessel Sabacc",
    pitch="Pair Sand with Blood and play dirty tokens. The last seat with chips wins.",
    bout="game",
    usual_seats=4,
    seats_note="Four is the usual table.",
    stirs_trouble=True,
    measure=Measure.WINS,
    trial_bouts=400,
    trial_block=20,
    rules=KesselRules,
    presets={
        "Outlaws": Preset({}, "Six chips and three shift tokens each."),
        "Chosen tokens": Preset({"kessel_choose_tokens": True}, "Each seat chooses its three shift tokens."),
        "No tokens": Preset({"kessel_tokens": 0}, "Just the cards, the dice and the chips."),
        "Short stacks": Preset({"kessel_chips": 4}, "Four chips each, so one bad round can end it."),
        "Deep stacks": Preset({"kessel_chips": 8}, "Eight chips each, for a longer game."),
    },
    summary=summary,
    in_knockout=in_knockout,
    knockout_stake=knockout_stake,
    tallies=(tallies.GAMES, tallies.GAMES_WON, tallies.ROUNDS, tallies.ROUNDS_WON, tallies.PURES, BEST_POT),
    begin=lazy_call(__name__, "rules.bout:Kessel"),
    bots=lazy(__name__, "bots:BOTS"),
    coach=lazy(__name__, "bots.coach:COACH"),
    appraise=lazy_call(__name__, "bots.appraisal:appraise"),
    deck=lazy(__name__, "rules.cards:CARDS"),
    draws_singly=True,
    ui=lazy(__name__, "ui:UI"),
    lines=lazy(__name__, "lines:LINES"),
    print_kit=lazy_call(__name__, "ui.printing:kit"),
)
