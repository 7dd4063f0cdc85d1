"""Denon Rules: Sabacc with dice."""

from sabacc_tui.games.denon.hand import DenonHand as begin

__all__ = ["begin"]
