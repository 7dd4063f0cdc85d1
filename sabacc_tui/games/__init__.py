"""The rules of the games, and nothing else. Each is a folder here whose `begin` makes a bout from a set-up."""

from dataclasses import dataclass
from importlib import import_module

from sabacc_tui.games.bout import Bout, Setup, View


@dataclass(frozen=True, slots=True)
class Game:
    title: str
    pitch: str
    # Whether it is fought by two seats in an arena, rather than played for a pot.
    fought: bool = False

    @property
    def short(self) -> str:
        return self.title.split()[0]

    @property
    def bout(self) -> str:
        return "brawl" if self.fought else "hand"


GAMES = {
    "sabacc": Game("Sabacc", "Bet, draw and bluff your way to 23, while the cards shift under you."),
    "denon": Game("Denon Rules", "Sabacc with dice: lock what you like, roll twice, and cheat if you dare."),
    "brawl": Game("Brawl", "Fists on a grid. Two squads, a crowd that picks sides, and no blasters.", fought=True),
}


def begin(setup: Setup) -> Bout[View]:
    # By name, so that starting one game never pays for loading the others.
    bout: Bout[View] = import_module(f"{__name__}.{setup.game}").begin(setup)
    return bout
