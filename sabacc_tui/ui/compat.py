"""Every use of Textual's private parts. A test checks that each name is still there."""

import asyncio
import sys
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from functools import lru_cache
from typing import Any, TypeVar, cast

from rich.console import Console, RenderableType
from textual import events
from textual._compositor import CompositorUpdate
from textual._context import visible_screen_stack
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.styles import RulesMap
from textual.css.stylesheet import Stylesheet
from textual.css.types import CSSLocation
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import WorkerFailed

from sabacc_tui.ui.compositor import compose

Answer = TypeVar("Answer")


class _Codes(CompositorUpdate):
    def __init__(self, codes: str) -> None:
        self.codes = codes

    def render_segments(self, console: Console) -> str:
        return self.codes

    def __rich__(self) -> str:
        return self.codes


@lru_cache(maxsize=64)
def _parser_for(variables: tuple[tuple[str, str], ...]) -> Stylesheet:
    """The stylesheet that caches parsed CSS for these variables."""
    parser = Stylesheet(variables=dict(variables))
    parser._parse_cache.grow(1024)
    return parser


# A node's rules, and whether they depend on the pointer, on focus within it, on its order, and on its being odd.
_Match = tuple[RulesMap, tuple[bool, bool, bool, bool]]


@lru_cache(maxsize=256)
def _matches_for(rules: tuple[RuleSet, ...]) -> LRUCache[Hashable, _Match]:
    return LRUCache(512)


class SharedStylesheet(Stylesheet):
    """A stylesheet that parses once for all apps with the same colours, and matches once for nodes in one place."""

    def set_variables(self, variables: dict[str, str]) -> None:
        super().set_variables(variables)
        self.parser = _parser_for(tuple(variables.items()))

    def _parse_rules(
        self, css: str, read_from: CSSLocation, is_default_rules: bool = False, tie_breaker: int = 0, scope: str = ""
    ) -> list[RuleSet]:
        return self.parser._parse_rules(css, read_from, is_default_rules, tie_breaker, scope)

    def parse(self) -> None:
        super().parse()
        self.matches = _matches_for(tuple(self._rules))

    def reparse(self) -> None:
        self.parse()

    def apply(self, node: DOMNode, *, animate: bool = False, cache: dict[Any, RulesMap] | None = None) -> None:
        if self._require_parse:
            self.parse()
        place = tuple(
            (type(one), one._id, frozenset(one._classes), one._pseudo_classes_cache_key) for one in node.css_path_nodes
        )
        if match := self.matches.get(place):
            rules, depends = match
            node._has_hover_style, node._has_focus_within, node._has_order_style, node._has_odd_or_even = depends
            if not (node._is_mounted or node.styles.base._rules):
                # Nothing has seen it yet, so nothing needs to be told.
                node.styles.base.merge_rules(rules)
            self.replace_rules(node, rules)
            self._process_component_classes(node)
            return
        # Textual puts the rules in this, unless they depend on more than the place.
        found: dict[Any, RulesMap] = {}
        super().apply(node, cache=found)
        if found:
            depends = node._has_hover_style, node._has_focus_within, node._has_order_style, node._has_odd_or_even
            self.matches[place] = node.styles.base.get_rules(), depends

    @classmethod
    def replace_rules(cls, node: DOMNode, rules: RulesMap, animate: bool = False) -> None:
        """Sets only the rules that differ, without animation. Setting even an unchanged rule causes a layout."""
        styles = node.styles.base
        if rules != styles._rules:
            for name in styles._rules.keys() | rules.keys():
                if (value := rules.get(name)) != styles._rules.get(name):
                    setattr(styles, name, value)
        node.notify_style_update()


_VARIABLES: LRUCache[str, dict[str, str]] = LRUCache(64)


class CompatApp(App[None], inherit_bindings=False):
    # Whether `ask_to_lay_out` gathers requests by itself.
    QUEUES_LAYOUTS = False

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        # Deaf to this process's environment, which says nothing of a remote player's terminal.
        self.console = Console(
            file=self.console.file, color_system="truecolor", force_terminal=True, legacy_windows=False, _environ={}
        )
        self.stylesheet = SharedStylesheet()
        self.stylesheet.set_variables(self.get_css_variables())
        # Each would be another widget on every screen.
        self._disable_tooltips = self._disable_notifications = True

    def get_css_variables(self) -> dict[str, str]:
        theme = repr(self.current_theme)
        if theme not in _VARIABLES:
            _VARIABLES[theme] = super().get_css_variables()
        self.theme_variables = _VARIABLES[theme]
        return self.theme_variables

    def get_default_screen(self) -> Screen[Any]:
        return _Unseen(id="_default")

    def ask_to_lay_out(self, lay_out: Callable[[], None]) -> None:
        lay_out()

    def ask_to_paint(self, paint: Callable[[], None]) -> None:
        self.call_next(paint)

    def paint_changes(self) -> None:
        """Paints whatever widgets have been putting off, before a part of the screen is sent."""

    @property
    def driver(self) -> Driver | None:
        return self._driver

    @property
    def holding_updates(self) -> bool:
        return bool(self._batch_count)

    def send_codes(self, codes: str) -> None:
        """Write a frame of escape codes, with the cursor and synchronised output seen to."""
        if codes:
            self._display(self.screen, _Codes(codes))

    @property
    def crash(self) -> BaseException | None:
        return self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception

    def fail(self, fault: BaseException) -> None:
        """End the app, for a fault that came from outside Textual's own handlers."""
        self._handle_exception(fault if isinstance(fault, Exception) else RuntimeError(repr(fault)))

    def panic(self, *renderables: RenderableType) -> None:
        # Textual's report prints local variables, and those hold hidden cards.
        if not self._exception:
            self._exception = RuntimeError("Textual gave up.")
            self._exception.__cause__ = sys.exception()
        self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()

    async def run_on_shared_loop(self, size: tuple[int, int]) -> None:
        """`App.run_async`, less the eager task factory that it gives the whole loop from Python 3.12 on.

        asyncssh starts a login's task before it records that login as the current one, and drops the answers of any
        that isn't current. An eager task answers at once, so the client would wait for ever.
        """
        # Each app swaps these in for the process's streams and back, which is sound only if apps end in reverse order.
        self._capture_stdout, self._capture_stderr = cast(Any, sys.stdout), cast(Any, sys.stderr)
        self._thread_init()  # type: ignore[no-untyped-call]
        self._loop = asyncio.get_running_loop()
        with self._context():
            try:
                await self._process_messages(terminal_size=size)
            finally:
                with suppress(asyncio.CancelledError):
                    await asyncio.shield(self._shutdown())
                self._loop, self._thread_id = None, 0
                # Textual keys this on each widget's cache of lines, and so would keep the last thousand of those.
                StylesCache.get_inner_outer.cache_clear()


class CompatScreen(Screen[Answer], inherit_bindings=False):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._laid_out = self._compositor._full_map

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        if wanted := self.outer_size if size is None else size:
            self.take_breakpoints(wanted)
        # Textual repaints what has moved since its last map, but asking a widget's size can redraw that map early.
        self._compositor._full_map, self._compositor._full_map_invalidated = self._laid_out, False
        # A dirty widget that is out of sight would have the map drawn twice.
        self._dirty_widgets.intersection_update(self._compositor.visible_widgets)
        super()._refresh_layout(size, scroll)
        self._laid_out = self._compositor._full_map

    def take_breakpoints(self, size: Size) -> None:
        """Sets a new size's classes at once. Textual's first layout uses the old ones, and can leave a pane no room."""
        classes: dict[str, bool] = {}
        for length, points in zip(size, (self.app.HORIZONTAL_BREAKPOINTS, self.app.VERTICAL_BREAKPOINTS), strict=True):
            met = self._get_breakpoint_classes(length, points or [])
            classes |= {name: name in met for _, name in points or []}
        self.update_classes(classes, animate=False)

    def _screen_resized(self, size: Size) -> None:
        # Textual also calls this to tell a screen, and those under it, of the size that they were just laid out at.
        if size != self._compositor.size:
            super()._screen_resized(size)

    @property
    def compat_app(self) -> CompatApp:
        return cast(CompatApp, self.app)

    async def _on_idle(self, event: events.Idle) -> None:
        # Textual's own handler runs next, and would leave a layout to its timer. By then other apps have had turns.
        if self._layout_required and self.compat_app.QUEUES_LAYOUTS:
            self._on_timer_update()

    def _on_timer_update(self) -> None:
        self._update_timer.pause()
        self.compat_app.ask_to_lay_out(super()._on_timer_update)

    def settled_region(self, widget: Widget) -> Region | None:
        """Where a widget is, if all of it is in sight, and none of it is about to move or to be sent again."""
        region, clip = self._compositor.visible_widgets.get(widget, (None, None))
        if not (region and clip and clip.contains_region(region)) or self._layout_required:
            return None
        return None if any(map(region.overlaps, self._compositor._dirty_regions)) else region

    def send_again(self, widget: Widget) -> None:
        """`widget.refresh()` without its messages. One that is out of sight is sent when a layout brings it in."""
        if place := self._compositor.visible_widgets.get(widget):
            self._compositor._dirty_regions.add(Region.intersection(*place))
            self._compositor_refresh()

    def _compositor_refresh(self) -> None:
        if self.is_active:
            # A new screen asks several times over.
            self._dirty_widgets.clear()
            self.compat_app.ask_to_paint(self.send_dirty)
        elif self.app.screen.styles.background.a < 1:
            super()._compositor_refresh()
        else:
            self._dirty_widgets.clear()

    def send_dirty(self) -> None:
        app, compositor = self.compat_app, self._compositor
        if not (self.is_active and compositor._dirty_regions):
            return
        if app.holding_updates:
            self.refresh()
            return
        app.paint_changes()
        visible_screen_stack.set(app._background_screens)
        dirty, compositor._dirty_regions = compositor._dirty_regions, set()
        app.send_codes(compose(compositor.visible_widgets, dirty, compositor.size))
        app._update_mouse_over(self)


class _Unseen(CompatScreen[None]):
    """The screen that Textual keeps under all the others, which is never worth laying out."""

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        pass


def set_shown(widget: Widget, shown: bool) -> None:
    """Hide a widget, or leave it to the CSS. Its parent's size must not depend on it.

    Setting `display` would wake it and its parent, and arrange every container above those again.
    """
    if widget.styles.set_rule("display", None if shown else "none") and widget.parent:
        widget.parent._nodes._updates += 1
        if widget.is_attached:
            widget.screen._layout_required = True
            widget.screen.check_idle()


def laid_out_size(screen: Screen[Any]) -> Size:
    """The size at which the screen was last laid out, which lags behind the window's."""
    return screen._compositor.size


class CompatDriver(Driver):
    @property
    def app(self) -> App[Any]:
        return self._app

    @property
    def loop(self) -> asyncio.AbstractEventLoop:
        return self._loop

    def report_size(self, size: tuple[int, int]) -> None:
        self._size = size
        self.process_message(events.Resize.from_dimensions(size, None))


def parse_input(text: str) -> list[Message]:
    """Parses input with a fresh parser. An unknown sequence gives nothing, where a kept parser would give letters."""
    parser = XTermParser()
    # The parser and its generator hold each other until then.
    with closing(parser._gen):
        return list(parser.feed(text))
