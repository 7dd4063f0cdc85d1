"""The main menu as plain data."""

from typing import NamedTuple

from sabacc_tui import __version__
from sabacc_tui.description.forms import Owner
from sabacc_tui.storage.saves import Entry
from sabacc_tui.table.standing import standing


class MenuItem(NamedTuple):
    label: str
    detail: str
    # Whether it is where a newcomer should begin.
    first: bool = False


def main_menu(owner: Owner, latest: Entry | None) -> dict[str, MenuItem]:
    """Its items in order, by what each does. `latest` is the night to continue."""
    begun = owner.profile.career_file.exists()
    newcomer = not (latest or begun or owner.settings.lessons or owner.profile.statistics.file.exists())
    career = "Back to where you left your career." if begun else "Out-play and out-cheat them, for a ship."
    pitch = "New to Sabacc? Start here: two minutes." if newcomer else "A lesson in each game, and the rules."
    learn = {"learn": MenuItem("Learn to play", pitch, first=newcomer)}
    return {
        **({"continue": MenuItem("Continue", f"{latest.name}: {standing(latest)}")} if latest else {}),
        "career": MenuItem("Career", career),
        **(learn if newcomer else {}),
        "new_game": MenuItem("New game", "Sit down with the regulars."),
        "puzzles": MenuItem("Puzzles", "One a day, and as many more as you like."),
        "forum": MenuItem("Forum game", "Play Denon Rules in a forum's thread."),
        "saved_games": MenuItem("Saved games", "Every night is saved after every move."),
        "statistics": MenuItem("Statistics", "Credits and wins, over all your nights."),
        "house_rules": MenuItem("House rules", "The stakes, and each game's own rules."),
        "settings": MenuItem("Settings", "Themes, colours and speed."),
        **learn,
        "quit": MenuItem("Quit", f"Sabacc {__version__}, a free fan project."),
    }
