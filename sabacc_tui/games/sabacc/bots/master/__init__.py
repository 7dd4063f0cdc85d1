"""The `master`: exact odds and a record of each rival's moves, weighed by a small network. See docs/bots.md."""

from math import exp
from pathlib import Path
from random import Random

from sabacc_tui.cardkit.moves import Check, Fold, Raise, Wager
from sabacc_tui.cardkit.wagering import name_ante
from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.master.features import Facts
from sabacc_tui.games.sabacc.bots.master.judgement import judge
from sabacc_tui.games.sabacc.bots.master.network import PLAY
from sabacc_tui.games.sabacc.bots.master.outlook import outlook
from sabacc_tui.games.sabacc.rules.view import HandView, Phase

# Training leaves every move a small chance. One that is this rare beside the favourite is left out in play.
RAREST = 0.04


def master(view: HandView, rng: Random, style: Style = Style.PLAIN, network: Path = PLAY) -> Move:
    if view.phase is Phase.ANTE:
        return name_ante(view, rng)
    moves = [rated for rated in judge(Facts(view), network) if rated.allowed]
    logits = [rated.logit + _style_bonus(style, rated.move, view) for rated in moves]
    top = max(logits)
    weights = [weight if (weight := exp(logit - top)) >= RAREST else 0 for logit in logits]
    return rng.choices(moves, weights)[0].move


def _style_bonus(style: Style, move: Move, view: HandView) -> float:
    """A style tips close decisions, so it shows often and costs little."""
    if style is Style.PLAIN or view.phase is not Phase.BETTING:
        return 0
    good = outlook(tuple(card.value for card in view.cards)).good
    if style is Style.SLY:
        answerable = view.seat != view.seats_in[-1]
        return 2.5 if good and (isinstance(move, Raise) or (isinstance(move, Check) and answerable)) else 0
    if isinstance(move, Fold):
        caution = 1.5
    elif isinstance(move, Wager):
        caution = -0.5 if good else -5
    else:
        caution = 0
    return caution if style is Style.TIGHT else -caution
