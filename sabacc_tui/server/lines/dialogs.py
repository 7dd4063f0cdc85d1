"""The server's questions in lines. Each waits its turn, until `settle` asks it."""

from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from sabacc_tui.description.asking import Ask, Choice
from sabacc_tui.description.speech import sentence
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.server.lines.console import RemoteConsole
from sabacc_tui.storage.settings import Settings
from sabacc_tui.text import clean
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.canvas import Action


def sentences(*parts: str) -> str:
    return " ".join(sentence(line) for part in parts for line in part.splitlines() if line)


class LineDialogs:
    def __init__(self, console: RemoteConsole) -> None:
        self.console = console
        self._waiting: deque[Callable[[], Awaitable[object]]] = deque()

    @property
    def settings(self) -> Settings:
        return self.console.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.console.settings = settings

    def change_settings(self, **changes: Any) -> None:
        self.keep_settings(changes)

    def keep_settings(self, changes: dict[str, Any]) -> None:
        self.console.change_settings(**changes)

    def later(self, step: Callable[[], Awaitable[object]]) -> None:
        self._waiting.append(step)

    async def settle(self) -> bool:
        """Asks the waiting questions, and those that they lead to. Returns whether the last answer did something."""
        try:
            done = None
            while self._waiting:
                done = await self._waiting.popleft()()
            return bool(done)
        finally:
            self._waiting.clear()

    def say(self, notice: str) -> None:
        self.console.say(notice)

    def ask(self, title: str, words: str = "", items: Sequence[Item] = ()) -> None:
        if not items:
            self.say(sentences(title, words))
            return
        safest_first = sorted(items, key=lambda item: item.action is not nothing)
        choices = [Choice(item.label, item.action, item.refusal, item.detail) for item in safest_first]
        self.later(partial(self._choose, Ask(sentences(title, words), choices)))

    async def _choose(self, ask: Ask) -> bool:
        action = await self.console.ask(ask) or nothing
        action()
        return action is not nothing

    def ask_text(
        self, title: str, words: str, usual: str, button: str, check: Callable[[str], str], then: Callable[[str], None]
    ) -> None:
        def read(typed: str) -> Action:
            if fault := check(text := clean(typed)):
                raise Illegal(fault)
            return partial(then, text)

        parts = (words, title) if title.endswith("?") else (title, words)
        self.later(partial(self._choose, Ask(sentences(*parts, "Or type back"), read=read)))

    def show_code(self, heading: str, code: str, use: str, warning: str, then: Action) -> None:
        async def show() -> None:
            self.console.quote(f"{heading}: {code}")
            self.console.say(use, "Put it before the @ in your ssh line, or in a browser choose Ways in.")
            await self._choose(Ask(warning, [Choice("I have noted it", then)]))

        self.later(show)

    def show_link(self, heading: str, words: str, link: str, use: str) -> None:
        self.console.quote(f"{heading}. {words}\n{link}")
