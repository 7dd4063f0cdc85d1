"""What every widget may ask of the app that it is in: its look, its settings, and the ways to other screens.

An app keeps no module state, so that many can run in one process.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal, cast

from textual import events
from textual.binding import Binding
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.widget import Widget
from textual.widgets import Input

from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.saves import Entry
from sabacc_tui.storage.settings import SPEEDS, Settings, read_settings, write_settings
from sabacc_tui.storage.themes import DEFAULT_THEME, MARKS, Theme, read_themes
from sabacc_tui.table.host import TableClient
from sabacc_tui.table.looking_back import ReplayList
from sabacc_tui.table.opening import Opened
from sabacc_tui.text import printable
from sabacc_tui.ui.compat import CompatApp
from sabacc_tui.ui.diff_painter import DiffPainter
from sabacc_tui.ui.driver import TerminalDriver
from sabacc_tui.ui.keyboard import Burst
from sabacc_tui.ui.paint.canvas import Action
from sabacc_tui.ui.paint.codes import Run, encode
from sabacc_tui.ui.paint.palette import Palette
from sabacc_tui.ui.paint.terminal import FitTerminal, Glyphs, Terminal

SMALLEST = (45, 24)
APP_KEYS = {"ctrl+q": "quit", "ctrl+c": "quit", "ctrl+z": "suspend", "ctrl+l": "redraw"}
PASTED = "Pasted text makes no move. Press one key at a time."

ScreenName = Literal["new_game", "saved_games", "house_rules", "settings"]


def nothing() -> None:
    """The action of a key or an item that only has to be seen."""


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    action: Action
    detail: str = ""
    refusal: str | None = None
    # Whether the cursor starts here.
    current: bool = False


class BaseApp(CompatApp, inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    COPIED = "Sent to your clipboard. Not every terminal allows that, so paste it to check."
    # Textual gives each screen the last class of each list that the window is large enough for.
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-usual"), (116, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (25, "-medium"), (38, "-tall")]
    BINDINGS = [Binding(key, action, priority=True) for key, action in APP_KEYS.items()]

    def __init__(self, profile: Profile, terminal: Terminal) -> None:
        super().__init__()
        self.profile, self.terminal = profile, terminal
        # It lasts as long as the app, so that an answer that couldn't be saved can wait in it.
        self.puzzles = profile.puzzles
        # What to say about a table that couldn't be saved as it was left.
        self.farewell = ""
        self._decor: Mapping[str, str] = {}
        self.painter = DiffPainter(self._send_runs, self.ask_to_paint)
        self.themes, self.faults = read_themes(profile.themes_folder)
        try:
            self.settings = read_settings(profile.settings_file)
        except BadFile as fault:
            self.settings = Settings()
            self.faults.append(fault)
        self._apply_theme()

    @property
    def cramped(self) -> bool:
        return any(have < need for have, need in zip(self.size, SMALLEST, strict=True))

    @property
    def size_classes(self) -> list[str]:
        """The CSS classes for the window's size, for a screen that needs them before Textual's first picture."""
        axes = zip(self.size, (self.HORIZONTAL_BREAKPOINTS or [], self.VERTICAL_BREAKPOINTS or []), strict=True)
        return [[name for least, name in points if size >= least][-1] for size, points in axes]

    @property
    def narrow(self) -> bool:
        return "-narrow" in self.size_classes

    @property
    def animated(self) -> bool:
        return bool(SPEEDS[self.settings.speed])

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste | Burst) and not self.screen_stack:
            # It was still on its way when the app quit.
            return
        if isinstance(event, events.Key | events.Paste | Burst) and self.cramped:
            # Keys pressed blind, behind the request for more room, would be moves that the player can't see.
            if isinstance(event, events.Key) and event.key in APP_KEYS:
                await super().on_event(event)
        elif isinstance(event, events.Paste) and not isinstance(self.focused, Input):
            await self._take_burst([events.Key(letter, letter) for letter in event.text.strip()])
        elif isinstance(event, Burst):
            await self._take_burst(event.keys)
        else:
            await super().on_event(event)

    async def _take_burst(self, keys: Sequence[events.Key]) -> None:
        """Takes keys that came at once. They may fill in text or a number, or open the chat and speak, and no more."""
        number = "".join(key.character or "" for key in keys).strip().isdecimal()
        for key in keys:
            if not (isinstance(self.focused, Input) or key.key == "slash" or (number and key.key.isdecimal())):
                self.screen.call_later(self.say, PASTED)
                return
            await super().on_event(key)

    def action_suspend(self) -> None:
        if isinstance(self.driver, TerminalDriver):
            self.driver.suspend()

    def action_redraw(self) -> None:
        self.screen.refresh(layout=True)

    def _send_runs(self, runs: Iterable[Run]) -> None:
        self.send_codes(encode(runs, self.palette))

    def paint_changes(self) -> None:
        self.painter.paint()

    @property
    def overloaded(self) -> bool:
        """Whether animation would keep someone waiting."""
        return False

    def rating_words(self) -> str:
        """Where the player stands after a knockout."""
        return ""

    async def wait_to_show(self) -> None:
        """Waits for this app's turn to show a table's next frame, where apps share a core."""

    async def wait_to_animate(self) -> None:
        """Waits until there is time to spare for another frame."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._fit

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        if changes.keys() & {"theme", "colours", "ascii", "back_colour", "back_mark"}:
            self._apply_theme()
        try:
            # Only these, or this window would undo what was changed in another.
            write_settings(file := self.profile.settings_file, replace(read_settings(file), **changes))
        except (BadFile, OSError) as error:
            reason = cause(error) if isinstance(error, OSError) else "settings.toml has a fault"
            self.say(f"This lasts only until you quit: {reason}.")

    def keep_time_zone(self) -> None:
        """Store a zone that has so far come only from the player's terminal."""

    def finish_lesson(self, game: str) -> None:
        if game not in self.settings.lessons:
            self.remember(lessons=(*self.settings.lessons, game))

    def remember(self, **changes: Any) -> None:
        """Change settings that the player didn't ask to have stored."""
        self.change_settings(**changes)

    def decorate(self, colours: Mapping[str, str]) -> None:
        """Show a room's own colours, by role, until this is called with none."""
        if colours != self._decor:
            self._decor = colours
            self._apply_theme()

    def _theme_in_force(self) -> Theme:
        settings, decor = self.settings, dict(self._decor)
        theme = self.themes.get(settings.theme, self.themes[DEFAULT_THEME])
        if theme is not self.themes[DEFAULT_THEME]:
            # A theme may have been chosen to be readable, so a room changes only what has no words on it.
            decor = {role: decor[role] for role in ("rail", "card_back") if role in decor}
        if settings.back_colour:
            decor["card_back"] = settings.back_colour
        return Theme(theme.name, {**theme.colours, **decor}, MARKS.get(settings.back_mark, theme.mark))

    def _apply_theme(self) -> None:
        settings = self.settings
        colours = self.terminal.colours if settings.colours == "auto" else settings.colours
        terminal = Terminal(colours, Glyphs.ASCII if settings.ascii else self.terminal.glyphs)
        self.palette = Palette(self._theme_in_force(), terminal)
        self._fit = [] if terminal == Terminal() else [FitTerminal(terminal)]
        # Textual restyles only when the theme's name changes.
        name = "odd" if self.theme == "even" else "even"
        self.register_theme(self.palette.textual_theme(name))
        self.theme = name
        self.set_class(not self.palette.shaded, "-plain")

    @contextmanager
    def reporting(self, title: str) -> Iterator[None]:
        """Turn trouble with a file into a dialog."""
        try:
            yield
        except BadFile as fault:
            self.ask(title, str(fault))
        except OSError as error:
            self.ask(title, f"The system says: {cause(error)}. Free some space or check the folder, then try again.")

    def copy(self, text: str) -> None:
        self.copy_to_clipboard(text)
        self.say(self.COPIED)

    @property
    def can_export(self) -> bool:
        return not self.profile.remote

    def export(self, title: str, suffix: str, text: str) -> None:
        with self.reporting("It wasn't exported"):
            self.ask("Exported", printable(str(self.profile.export(title, suffix, text))))

    def say(self, notice: str) -> None:
        raise NotImplementedError

    def ask(self, title: str, words: str = "", items: Sequence[Item] = (), field: Widget | None = None) -> None:
        raise NotImplementedError

    def visit(self, screen: ScreenName) -> None:
        raise NotImplementedError

    def show_help(self, game: str, rules: HouseRules | None = None) -> None:
        raise NotImplementedError

    def look_back(self, replays: ReplayList, number: int, review: bool = False, then: Action | None = None) -> None:
        raise NotImplementedError

    def show_career(self, seed: str | None = None) -> None:
        raise NotImplementedError

    def show_puzzle(self, day: date | None = None) -> None:
        raise NotImplementedError

    def show_statistics(self) -> None:
        raise NotImplementedError

    def learn(self, game: str, alone: bool = False) -> None:
        raise NotImplementedError

    def resume(self, entry: Entry) -> None:
        raise NotImplementedError

    # The screens lie too high to be named here.
    def sit_down(self, opened: Opened, screen: Callable[[TableClient, bool], Any] | None = None) -> None:
        raise NotImplementedError

    def leave_table(self) -> None:
        raise NotImplementedError

    def start_over(self, page: Any) -> None:
        raise NotImplementedError

    def go_home(self) -> None:
        raise NotImplementedError


def app_of(node: DOMNode) -> BaseApp:
    return cast(BaseApp, node.app)
