"""Coruscant Shift, played for a target that two dice name."""

from sabacc_tui.cardkit.tallies import BEST_POT, HANDS, WON
from sabacc_tui.engine.game import Game, Tally, lazy, lazy_call
from sabacc_tui.games.coruscant.rules.house_rules import CoruscantRules, summary

GAME = Game(
    name="coruscant",
    title="Coruscant Shift",
    pitch="Two dice name a total and a suit. Keep what fits; the shift takes the rest.",
    seats_note="Any number plays quickly, since all choose at once.",
    dealer_names_ante=True,
    stirs_trouble=True,
    rules=CoruscantRules,
    summary=summary,
    tallies=(HANDS, WON, BEST_POT, Tally("on_target", "Shown on target")),
    begin=lazy_call(__name__, "rules.hand:CoruscantHand"),
    bots=lazy(__name__, "bots:BOTS"),
    coach=lazy(__name__, "bots.coach:COACH"),
    appraise=lazy_call(__name__, "bots.appraisal:appraise"),
    deck=lazy("sabacc_tui.cardkit", "corellian_deck:DECK"),
    ui=lazy(__name__, "ui:UI"),
    lines=lazy(__name__, "lines:LINES"),
    print_kit=lazy_call(__name__, "ui.printing:kit"),
)
