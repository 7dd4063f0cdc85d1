"""The games, in the order that menus offer them. The first is the usual one."""

from importlib import import_module

from sabacc_tui.engine.bout import Bout, Setup, View
from sabacc_tui.engine.coach import Coach
from sabacc_tui.engine.game import Game
from sabacc_tui.schema import ChoiceField, plain

_PACKAGES = (
    "sabacc",
    "denon",
    "spike",
    "kessel",
    "coruscant",
    "brawl",
)

GAMES: dict[str, Game] = {}


class GameField(ChoiceField):
    """Reads one of some games' names, for which its title will do."""

    def read(self, value: object, place: str) -> str:
        names = {plain(GAMES[name].title): name for name in self.options}
        return super().read(names.get(plain(value), value) if isinstance(value, str) else value, place)


def register(game: Game) -> None:
    GAMES[game.name] = game


def usual_game() -> Game:
    return next(iter(GAMES.values()))


def game_for_trouble() -> Game:
    return next(game for game in GAMES.values() if game.settles_trouble)


def show_forum(app: object) -> None:
    """Opens the forum threads of the game that is played in them."""
    next(game.show_forum for game in GAMES.values() if game.show_forum)(app)


def begin(setup: Setup) -> Bout[View]:
    return GAMES[setup.game].begin(setup)


def coach_for(view: View) -> Coach:
    return GAMES[view.setup.game].coach()


# By name, because the games lie above this module.
for _package in _PACKAGES:
    register(import_module(f"sabacc_tui.games.{_package}").GAME)
