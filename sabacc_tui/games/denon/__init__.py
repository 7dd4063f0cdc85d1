"""Denon Rules: Sabacc with dice."""

from sabacc_tui.cardkit.tallies import BEST_POT, BOMBED, HANDS, SABACCS, WON
from sabacc_tui.engine.game import Game, Tally, lazy, lazy_call

GAME = Game(
    name="denon",
    title="Denon Rules",
    pitch="Sabacc with dice: lock what you like, roll twice, and cheat if you dare.",
    dealer_names_ante=True,
    stirs_trouble=True,
    tallies=(HANDS, WON, BOMBED, BEST_POT, SABACCS, Tally("skifted", "Won with a Skifter")),
    begin=lazy_call(__name__, "rules.hand:DenonHand"),
    bots=lazy(__name__, "bots:BOTS"),
    coach=lazy(__name__, "bots.coach:COACH"),
    appraise=lazy_call(__name__, "bots.appraisal:appraise"),
    ui=lazy(__name__, "ui:UI"),
    lines=lazy(__name__, "lines:LINES"),
    show_forum=lazy_call(__name__, "ui.threads:show_threads"),
    forum_in_lines=lazy_call(__name__, "forum.in_lines:show_threads"),
)
