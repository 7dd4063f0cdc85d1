"""Textual's end of this process's terminal. However the game ends or stops, the terminal is left as it was found."""

import os
import shutil
import signal
import sys
import termios
import threading
import time
import tty
from contextlib import suppress
from typing import Any

from textual import messages
from textual.app import App
from textual.message import Message

from sabacc_tui.signals import ending_signals
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.driver import ENTER, LEAVE, TerminalDriver

# Windows has Textual's own driver.
assert sys.platform != "win32"

# Asks whether the terminal can show a frame all at once.
SYNC_QUERY = "\x1b[?2026$p"
# Seconds that the game has to save and end once a signal has told it to.
ENDING = 3.0
# Seconds for a signal that was sent to a stopped game to be handled.
WAKING = 0.1


class LocalDriver(TerminalDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._input, self._output = sys.stdin.fileno(), sys.stdout.fileno()
        # The terminal's own modes, while ours are in force.
        self._found: list[Any] | None = None
        self._ending = False

    def wanted(self, message: Message) -> bool:
        return super().wanted(message) or isinstance(message, messages.TerminalSupportsSynchronizedOutput)

    def start_application_mode(self) -> None:
        for number in ending_signals():
            signal.signal(number, self._on_ending_signal)
        self.loop.add_signal_handler(signal.SIGWINCH, self._measure)
        self.loop.add_signal_handler(signal.SIGTSTP, self.suspend, os.getpid())
        self.loop.add_signal_handler(signal.SIGCONT, self._resume)
        self.loop.set_exception_handler(self._on_fault)
        self._enter()
        # Apple's Terminal doesn't know the question, and prints its last letter.
        if os.environ.get("TERM_PROGRAM") != "Apple_Terminal":
            self.write(SYNC_QUERY)

    def disable_input(self) -> None:
        self.loop.remove_reader(self._input)

    def stop_application_mode(self) -> None:
        self._ending = True
        self._leave()

    def write(self, data: str) -> None:
        left = data.encode(errors="replace")
        while left and self._found:
            try:
                left = left[os.write(self._output, left) :]
            except BlockingIOError:
                # Some other program left the terminal that way.
                os.set_blocking(self._output, True)
            except OSError:
                self._end(signal.SIGHUP)
                return

    def suspend(self, target: int = 0) -> None:
        """Stop until the shell says to go on. By default the whole job stops, `make` included, as with any Ctrl+Z."""
        self._leave()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        # With no shell to come back from, the system ignores this.
        os.kill(target, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        # A kill that woke it may go to another thread. Touching the terminal first would only stop it again.
        time.sleep(WAKING)
        self._resume()

    def _resume(self) -> None:
        if not self._ending:
            self._enter()
            self.repaint()

    def _enter(self) -> None:
        try:
            # In the background, this waits until the job is in the foreground again.
            termios.tcdrain(self._input)
            modes = termios.tcgetattr(self._input)
            self._found = self._found or termios.tcgetattr(self._input)
            modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
            modes[tty.IFLAG] &= ~(termios.IXON | termios.IXOFF | termios.ICRNL | termios.INLCR | termios.IGNCR)
            modes[tty.CC][termios.VMIN], modes[tty.CC][termios.VTIME] = 1, 0
            termios.tcsetattr(self._input, termios.TCSANOW, modes)
        except termios.error:
            self._end(signal.SIGHUP)
            return
        self.loop.add_reader(self._input, self._read)
        self.write(ENTER)
        self._measure()

    def _leave(self) -> None:
        self.disable_input()
        self.write(LEAVE)
        self._restore_modes()

    def _restore_modes(self) -> None:
        found, self._found = self._found, None
        # If a parent has stopped or ended first, the shell has the terminal, and the system would stop us for this.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTOU])
        with suppress(termios.error):
            if found:
                # Clicks and keys that are still on their way are not for the shell.
                termios.tcflush(self._input, termios.TCIFLUSH)
                termios.tcsetattr(self._input, termios.TCSANOW, found)
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def _measure(self) -> None:
        columns, lines = shutil.get_terminal_size()
        self.report_size((columns, lines))

    def _read(self) -> None:
        try:
            data = os.read(self._input, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self.keyboard.feed(data)
        else:
            # The window has gone, and with no controlling terminal there is no hang-up signal to say so.
            self.disable_input()
            self._end(signal.SIGHUP)

    def _on_ending_signal(self, number: int, frame: object) -> None:
        # Not one of the loop's handlers, which can't run while a terminal that has stopped reading holds up a write.
        self._end(number)
        deadline = threading.Timer(ENDING, self._give_up, [number])
        deadline.daemon = True
        deadline.start()

    def _end(self, number: int) -> None:
        if not self._ending:
            self._ending = True
            self.loop.call_soon_threadsafe(self.app.exit, None, 128 + number)

    def _give_up(self, number: int) -> None:
        self._restore_modes()
        with suppress(OSError):
            os.set_blocking(self._output, False)
            try:
                os.write(self._output, LEAVE.encode())
            finally:
                os.set_blocking(self._output, True)
        os._exit(128 + number)

    def _on_fault(self, loop: object, context: dict[str, Any]) -> None:
        app_of(self.app).fail(context.get("exception") or RuntimeError(context["message"]))
