"""The 76-card game."""

from sabacc_tui.cardkit.tallies import BEST_POT, BOMBED, HANDS, SABACCS, WON
from sabacc_tui.engine.game import Game, Preset, Tally, lazy, lazy_call
from sabacc_tui.games.sabacc.rules.house_rules import SabaccRules, summary

GAME = Game(
    name="sabacc",
    title="Sabacc",
    pitch="Bet, draw and bluff your way to 23, while the cards shift under you.",
    seats_note="Five is the classic table.",
    dealer_names_ante=True,
    plays_for_sabacc_pot=True,
    stirs_trouble=True,
    rules=SabaccRules,
    presets={
        "Classic": Preset({}, "Gremlin's own game: two cards, no limit, and a shift one turn in three."),
        "Friendly": Preset(
            {"bet_limit": 15, "sabacc_ante": 3}, "Bets stop at 15, and every hand feeds the Sabacc pot."
        ),
        "Quick": Preset(
            {"call_turn": 3, "sabacc_ante": 3}, "Calls open on turn 3, and every hand feeds the Sabacc pot."
        ),
        "High stakes": Preset(
            {"bomb_out_penalty": "hand-pot"}, "Bombing out costs the whole hand pot, so the Sabacc pot gets huge."
        ),
        "Cloud City": Preset(
            {"field": True, "shift_effect": "redeal", "ties": "sudden-demise", "call_penalty": True}
            | {"shift_on": (1,), "sabacc_ante": 3},
            "As in the old novels: a shift redeals every card that you haven't locked in the field.",
        ),
        "Wild": Preset(
            {"hand_size": 3, "shift_timing": "any-time"}, "Three cards each, and a shift can strike after any move."
        ),
    },
    summary=summary,
    sabacc_ante=lambda rules: rules.of(SabaccRules).sabacc_ante,
    tallies=(
        HANDS,
        WON,
        BOMBED,
        BEST_POT,
        SABACCS,
        Tally("array", "Idiot's Arrays", column="Arrays"),
        Tally("rescued", "Rescued and won"),
    ),
    begin=lazy_call(__name__, "rules.hand:Hand"),
    bots=lazy(__name__, "bots:BOTS"),
    coach=lazy(__name__, "bots.coach:COACH"),
    appraise=lazy_call(__name__, "bots.appraisal:appraise"),
    deck=lazy(__name__, "rules.cards:DECK"),
    draws_singly=True,
    ui=lazy(__name__, "ui:UI"),
    lines=lazy(__name__, "description:LINES"),
    print_kit=lazy_call(__name__, "ui.printing:kit"),
)
