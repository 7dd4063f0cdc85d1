"""The games, in the order that menus offer them. The first is the usual one."""

from importlib import import_module

from sabacc_tui.engine.bout import Bout, Setup, View
from sabacc_tui.engine.coach import Coach
from sabacc_tui.engine.game import Game

_PACKAGES = (
    "sabacc",
    "denon",
    "spike",
    "kessel",
    "brawl",
)

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.name] = game


def usual_game() -> Game:
    return next(iter(GAMES.values()))


def game_for_trouble() -> Game:
    return next(game for game in GAMES.values() if game.settles_trouble)


def begin(setup: Setup) -> Bout[View]:
    return GAMES[setup.game].begin(setup)


def coach_for(view: View) -> Coach:
    return GAMES[view.setup.game].coach()


# By name, because the games lie above this module.
for _package in _PACKAGES:
    register(import_module(f"sabacc_tui.games.{_package}").GAME)
