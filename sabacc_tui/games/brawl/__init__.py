"""The cantina brawl."""

from sabacc_tui.engine.game import Game, Measure, Tally, TallyKind, lazy, lazy_call
from sabacc_tui.games.brawl.rules.house_rules import BrawlRules, summary, trouble_words

GAME = Game(
    name="brawl",
    title="Brawl",
    pitch="Fists on a grid. Two squads, a crowd that picks sides, and no blasters.",
    bout="brawl",
    seats=range(2, 3),
    mixes=False,
    settles_trouble=True,
    trouble_words=trouble_words,
    measure=Measure.WINS,
    # A brawl is slow and carries no pot over, so small blocks keep every core busy.
    trial_bouts=200,
    trial_block=10,
    rules=BrawlRules,
    summary=summary,
    tallies=(
        Tally("brawls", "Brawls", TallyKind.BOUTS),
        Tally("brawls_won", "Brawls won", out_of="brawls", column="Brawls won"),
    ),
    begin=lazy_call(__name__, "rules.bout:Brawl"),
    bots=lazy(__name__, "bots:BOTS"),
    coach=lazy(__name__, "bots.coach:COACH"),
    lines=lazy(__name__, "lines:LINES"),
    ui=lazy(__name__, "ui:UI"),
    venues=lazy_call(__name__, "arenas:Arenas"),
)
