"""What every widget may ask of the app that it is in."""

from typing import TYPE_CHECKING, cast

from textual.dom import DOMNode

if TYPE_CHECKING:
    from sabacc_tui.ui.app import Cantina

SMALLEST = (80, 24)


def cantina(node: DOMNode) -> "Cantina":
    return cast("Cantina", node.app)
