"""A post for a forum, as text to copy, select or export."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.widgets import TextArea

from sabacc_tui.engine.bout import Section
from sabacc_tui.model.posts import MARKUPS
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page


class ForumPost(Page[None]):
    heading = "Forum post"
    DEFAULT_CSS = "#post { height: 1fr; padding: 1 0; border: none; background: $background; scrollbar-size: 0 0; }"
    AUTO_FOCUS = "TextArea"

    def __init__(self, sections: Sequence[Section], file_name: str, markup: str = "markdown") -> None:
        super().__init__()
        self.sections, self.file_name, self.markup = sections, file_name, MARKUPS[markup]
        self.sheet = TextArea(self._post(), read_only=True, compact=True, show_cursor=False, id="post")

    def _post(self) -> str:
        return self.markup.post(self.sections)

    def body(self) -> ComposeResult:
        yield self.sheet

    def offered(self) -> list[Key]:
        other = next(key for key, markup in MARKUPS.items() if markup != self.markup)
        export = [Key("e", "export", self._export)] if app_of(self).can_export else []
        switch = Key("tab", f"as {MARKUPS[other].name}", partial(self._switch, other))
        scrolling = [Key("up", "scroll", partial(self._scroll, -1)), Key("down", "scroll", partial(self._scroll, 1))]
        return [Key("c", f"copy {self.markup.name}", self._copy), *export, switch, *scrolling, *super().offered()]

    def _scroll(self, way: int) -> None:
        self.sheet.scroll_relative(y=way * (self.sheet.size.height // 2), animate=False)

    def _switch(self, markup: str) -> None:
        self.markup = MARKUPS[markup]
        self.sheet.text = self._post()

    def _copy(self) -> None:
        app_of(self).copy(self.sheet.selected_text or self._post())

    def _export(self) -> None:
        app_of(self).export(self.file_name, self.markup.suffix, self._post())
