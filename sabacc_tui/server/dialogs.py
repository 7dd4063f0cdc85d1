"""What the server's questions need of a remote player's app, whether it draws screens or speaks in lines."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from sabacc_tui.storage.settings import Settings
from sabacc_tui.ui.base import Item
from sabacc_tui.ui.paint.canvas import Action


class Dialogs(Protocol):
    """Each question returns at once, and its answer's action runs later."""

    settings: Settings

    def change_settings(self, **changes: Any) -> None: ...

    def keep_settings(self, changes: dict[str, Any]) -> None:
        """Stores these for someone who is in the books."""

    def say(self, notice: str) -> None: ...

    def ask(self, title: str, words: str = "", items: Sequence[Item] = ()) -> None: ...

    def ask_text(
        self, title: str, words: str, usual: str, button: str, check: Callable[[str], str], then: Callable[[str], None]
    ) -> None:
        """`check` says what is wrong with an answer, or nothing."""

    def show_code(self, heading: str, code: str, use: str, warning: str, then: Action) -> None: ...

    def show_link(self, heading: str, words: str, link: str, use: str) -> None: ...
