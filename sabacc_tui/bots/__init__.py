"""Bots: a view in, a move out. Each game has a folder here that names its own in `BOTS`."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from inspect import signature
from random import Random
from typing import Any, cast

from sabacc_tui.bots.styles import Style
from sabacc_tui.games.steps import Move

# Any, because each bot takes the view of its own game.
Bot = Callable[[Any, Random], Move]

LEVELS = {
    "novice": "Goes by what looks good, and makes a beginner's mistakes.",
    "regular": "Knows the odds of the next move, and plays them.",
    "master": "Thinks ahead, and thinks about you. Expect to work for a win.",
}
DEFAULT_LEVEL = "regular"


def bots_for(game: str) -> Mapping[str, Bot]:
    bots: Mapping[str, Bot] = import_module(f"{__name__}.{game}").BOTS
    return bots


def patron_bot(game: str, level: str, style: Style) -> Bot:
    bot = bots_for(game)[level]
    return partial(cast(Callable[..., Move], bot), style=style) if "style" in signature(bot).parameters else bot
