"""The 76-card game."""

from sabacc_tui.games.sabacc.hand import Hand as begin

__all__ = ["begin"]
