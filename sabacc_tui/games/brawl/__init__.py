"""The cantina brawl."""

from collections.abc import Mapping

from sabacc_tui.engine.bots import Bot
from sabacc_tui.engine.bout import Bout, Setup, View
from sabacc_tui.engine.coach import Coach
from sabacc_tui.engine.game import Counts, Game, Measure, Tally, Venues
from sabacc_tui.games.brawl.rules.house_rules import BrawlRules, summary


def _begin(setup: Setup) -> Bout[View]:
    from sabacc_tui.games.brawl.rules.bout import Brawl

    return Brawl(setup)


def _bots() -> Mapping[str, Bot]:
    from sabacc_tui.games.brawl.bots import BOTS

    return BOTS


def _coach() -> Coach:
    from sabacc_tui.games.brawl.bots.coach import COACH

    return COACH


def _ui() -> object:
    from sabacc_tui.games.brawl.ui import UI

    return UI


def _venues() -> Venues:
    from sabacc_tui.games.brawl.arenas import Arenas

    return Arenas()


GAME = Game(
    name="brawl",
    title="Brawl",
    pitch="Fists on a grid. Two squads, a crowd that picks sides, and no blasters.",
    bout="brawl",
    seats=range(2, 3),
    mixes=False,
    settles_trouble=True,
    measure=Measure.WINS,
    # A brawl is slow and carries no pot over, so small blocks keep every core busy.
    trial_bouts=200,
    trial_block=10,
    rules=BrawlRules,
    summary=summary,
    tallies=(
        Tally("brawls", "Brawls", Counts.BOUTS),
        Tally("brawls_won", "Brawls won", out_of="brawls", column="Brawls won"),
    ),
    begin=_begin,
    bots=_bots,
    coach=_coach,
    ui=_ui,
    venues=_venues,
)
