"""The choices that start a thread."""

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.forms import Choices, Form
from sabacc_tui.games.denon.forum.thread import Thread
from sabacc_tui.model.posts import MARKUPS
from sabacc_tui.text import NAME_LENGTH

ABOUT = "Play your side of a hand of Denon Rules in a forum. You type its dice, and get each post ready to paste."


class ThreadForm(Form):
    GO = "Start"

    def __init__(self, name: str) -> None:
        self.values = {"name": name, "topic": "", "players": Thread.players, "markup": Thread.markup}

    def choices(self) -> Choices:
        return {
            "name": ("Character", NAME_LENGTH),
            "topic": ("Thread", NAME_LENGTH),
            "players": ("Players", {seats: str(seats) for seats in GAMES["denon"].seats}),
            "markup": ("Posts in", {key: markup.name for key, markup in MARKUPS.items()}),
        }

    def notes(self) -> dict[str, str]:
        return {
            "name": "Who you play in the thread.",
            "topic": "A few words, to tell this thread from your others. Or none.",
            "players": "How many are playing, you included. Only your chance of winning depends on it.",
            "markup": "Most forums take BBCode. Reddit, Discourse and Discord take Markdown.",
        }

    @property
    def refusal(self) -> str | None:
        return None if self.values["name"] else "Type your character's name first."
