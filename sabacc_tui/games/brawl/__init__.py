"""The cantina brawl."""

from sabacc_tui.games.brawl.bout import Brawl as begin

__all__ = ["begin"]
