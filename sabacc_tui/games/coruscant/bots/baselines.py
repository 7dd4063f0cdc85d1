"""Fixed yardsticks. They are never tuned."""

from random import Random

from sabacc_tui.cardkit.moves import Moved
from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.cardkit.wagering import any_bet, stay, wager_raising_once, wagers_since
from sabacc_tui.engine.bots import Bot, Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.coruscant.rules.events import Counted
from sabacc_tui.games.coruscant.rules.view import CoruscantView, Phase


def wagers_this_round(view: CoruscantView) -> list[Moved]:
    return wagers_since(view, Counted)


def greedy(view: CoruscantView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return Ante(view.ante)
    return stay(view) if view.betting else view.best_now()


def suited(view: CoruscantView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if not view.betting:
        return greedy(view, rng)
    merit = view.merit(view.kept)
    if not merit.nearness and merit.suited >= 3:
        return wager_raising_once(view, view.hand_pot, Counted)
    return stay(view, not merit.nearness and merit.suited == 2)


def random(view: CoruscantView, rng: Random, style: Style = Style.PLAIN) -> Move:
    if view.phase is Phase.ANTE:
        return Ante(view.ante)
    return any_bet(view, rng, Counted) if view.betting else rng.choice(view.moves())


BASELINES: dict[str, Bot] = {"greedy": greedy, "suited": suited, "random": random}
