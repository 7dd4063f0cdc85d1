"""The app in a browser, whose page does what a terminal would: the title, the clipboard and a keyboard for text."""

from collections.abc import Callable

from textual.widgets import Input

from sabacc_tui.server.app import RemoteApp
from sabacc_tui.server.screens.table import SharedTable
from sabacc_tui.server.table_registry import TableRegistry
from sabacc_tui.server.turn_alert import TITLE_ON
from sabacc_tui.server.visitor import Visitor
from sabacc_tui.storage.files import slug
from sabacc_tui.ui.paint.terminal import Terminal
from sabacc_tui.ui.widgets.dialog import Prompt

Tell = Callable[[str, object], None]


class BrowserApp(RemoteApp):
    COPIED = "Sent to your clipboard."

    def __init__(self, visitor: Visitor, registry: TableRegistry, time_zone: str, tell: Tell) -> None:
        super().__init__(visitor, Terminal(), registry, time_zone)
        self._tell_page = tell
        self._text_box: Input | None = None
        self._down = 0.0
        self._seated = False

    def send_codes(self, codes: str) -> None:
        super().send_codes(codes)
        box = self.focused if isinstance(self.focused, Input) else None
        # How far down the screen the page's own box should end, which leaves in sight what is said under it.
        down = box.region.bottom / self.size.height if box and isinstance(self.screen, Prompt) else 0
        if (box, down) != (self._text_box, self._down):
            self._text_box, self._down = box, down
            self._tell_page("text", box and {"value": box.value, "limit": box.max_length, "down": down})
        if not self._seated and isinstance(self.screen, SharedTable):
            # The page then forgets its invitation, or coming back would seat someone who has left.
            self._seated = True
            self._tell_page("seated", True)

    def fill_in(self, text: str) -> None:
        """Takes what has been typed in the page's own box."""
        if (box := self._text_box) and box is self.focused:
            box.value = text[: box.max_length or None]
            box.cursor_position = len(box.value)

    def _send(self, codes: str) -> None:
        self._tell_page("your_move", TITLE_ON in codes)

    def copy_to_clipboard(self, text: str) -> None:
        self._tell_page("copy", text)

    @property
    def can_export(self) -> bool:
        return True

    def export(self, title: str, suffix: str, text: str) -> None:
        self._tell_page("download", {"name": f"{slug(title) or 'export'}.{suffix}", "text": text})
        self.say("It is in your browser's downloads.")
