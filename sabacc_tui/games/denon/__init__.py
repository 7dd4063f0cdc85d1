"""Denon Rules: Sabacc with dice."""

from collections.abc import Mapping

from sabacc_tui.cardkit.tallies import BEST_POT, BOMBED, HANDS, SABACCS, WON
from sabacc_tui.engine.bots import Bot
from sabacc_tui.engine.bout import Bout, Setup, View
from sabacc_tui.engine.coach import Coach
from sabacc_tui.engine.game import Game, Tally


def _begin(setup: Setup) -> Bout[View]:
    from sabacc_tui.games.denon.rules.hand import DenonHand

    return DenonHand(setup)


def _bots() -> Mapping[str, Bot]:
    from sabacc_tui.games.denon.bots import BOTS

    return BOTS


def _coach() -> Coach:
    from sabacc_tui.games.denon.bots.coach import COACH

    return COACH


def _ui() -> object:
    from sabacc_tui.games.denon.ui import UI

    return UI


GAME = Game(
    name="denon",
    title="Denon Rules",
    pitch="Sabacc with dice: lock what you like, roll twice, and cheat if you dare.",
    dealer_names_ante=True,
    stirs_trouble=True,
    tallies=(HANDS, WON, BOMBED, BEST_POT, SABACCS, Tally("skifted", "Won with a Skifter")),
    begin=_begin,
    bots=_bots,
    coach=_coach,
    ui=_ui,
)
