"""What Textual's ends of a local terminal and of an SSH channel share. Neither has a thread."""

from abc import abstractmethod
from typing import Any

from textual import events
from textual.app import App
from textual.message import Message

from sabacc_tui.ui.compat import CompatDriver
from sabacc_tui.ui.keyboard import Keyboard

# The other screen, no cursor, no wrapping, clicks and the wheel, and pastes marked as such. No screen follows the
# pointer, so its movements aren't asked for.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
# It clears the screen too, for terminals that have only the one.
LEAVE = "\x1b[?2026l\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[H\x1b[J\x1b[?7h\x1b[?1049l\x1b[?25h"


class TerminalDriver(CompatDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.keyboard = Keyboard(self.process_message, self.wanted)

    def wanted(self, message: Message) -> bool:
        """Whether to pass a message on: keys, pastes and the mouse, but not the terminal's unasked reports."""
        return isinstance(message, events.Key | events.Paste | events.MouseEvent)

    def send_message(self, message: Message) -> None:
        self.app.post_message(message)

    @abstractmethod
    def suspend(self) -> None:
        """Answer Ctrl+Z."""

    def repaint(self) -> None:
        self.app.call_later(self.app.run_action, "redraw")

    def close(self) -> None:
        self.stop_application_mode()
        self.keyboard.close()
