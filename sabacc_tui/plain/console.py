"""One person's side of line mode: saying things, and asking until there is an answer."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from inspect import isawaitable
from typing import Any

from sabacc_tui.description.asking import Ask, Command, Unclear
from sabacc_tui.description.speech import sentence, spoken
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import cause
from sabacc_tui.storage.profile import Profile
from sabacc_tui.storage.settings import Settings, read_settings, write_settings
from sabacc_tui.text import clean, printable

LONGEST_LINE = 400
HOW_TO_ANSWER = "Type a choice's number, or the start of its words. An empty line repeats the question."


class Quit(Exception):
    """The player has typed quit, or their input has ended."""


class Console:
    def __init__(
        self, profile: Profile, read: Callable[[], Awaitable[str | None]], write: Callable[[str], object]
    ) -> None:
        """`read` gives the next line, or None at the end of the input."""
        self.profile, self._read, self._write = profile, read, write
        self.prompt = "> "
        # The question that is open, if one is.
        self.asking: Ask | None = None
        self._reading: asyncio.Future[str | None] | None = None
        self._at_prompt = False
        # Why the last night that was played here wasn't saved.
        self.save_error = ""
        self.settings = Settings()
        with self.reporting():
            self.settings = read_settings(profile.settings_file)

    def quote(self, text: str) -> None:
        """Says text just as it is, as people's own words must be."""
        self._write("\n" * self._at_prompt + printable(text) + "\n")
        self._at_prompt = False

    def say(self, *parts: str) -> None:
        for line in filter(None, map(spoken, " ".join(parts).splitlines())):
            self.quote(line)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns trouble with a file into words."""
        try:
            yield
        except BadFile as fault:
            self.quote(str(fault))
        except BrokenPipeError:
            raise
        except OSError as error:
            self.quote(f"The system says: {cause(error)}. Free some space or check the folder, then try again.")

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        with self.reporting():
            # Only these, or this window would undo what was changed in another.
            write_settings(file := self.profile.settings_file, replace(read_settings(file), **changes))

    async def line(self) -> str:
        """The next line. If this is cancelled, that line is kept for the next call."""
        self._reading = self._reading or asyncio.ensure_future(self._read())
        typed = await asyncio.shield(self._reading)
        if typed is None:
            raise Quit
        self._reading, self._at_prompt = None, False
        return clean(typed, LONGEST_LINE)

    async def ask(self, ask: Ask, commands: Mapping[str, Command] | None = None, briefly: bool = False) -> Any:
        """Asks until there is an answer, going on to any question that a choice leads to. Going back gives None.

        Asked `briefly`, it lists its choices only when it has to be repeated.
        """
        path, commands, outer = [ask], commands or {}, self.asking
        self.say(ask.words if briefly else str(ask))
        try:
            while path:
                self.asking = path[-1]
                self._write("" if self._at_prompt else self.prompt)
                self._at_prompt = bool(self.prompt)
                try:
                    answer = await self._answer(await self.line(), path, commands)
                except Illegal as reason:
                    self.say(str(reason), str(path[-1]))
                    continue
                if isinstance(answer, Ask):
                    path.append(answer)
                    self.say(str(answer))
                elif answer is not None:
                    return answer
            return None
        finally:
            self.asking = outer

    async def _answer(self, typed: str, path: list[Ask], commands: Mapping[str, Command]) -> Any:
        """What a line answers, or None if the question stands."""
        word = typed.casefold().partition(" ")[0]
        if typed.casefold() == "back":
            path.pop()
        if not typed or typed.casefold() == "back":
            self.say(*map(str, path[-1:]))
            return None
        known = self._with_the_usual(commands)
        # A whole word is the command's, unless it begins a longer answer that fits a choice.
        if word in known and (word == typed.casefold() or path[-1].read):
            return await self.obey(typed, known)
        try:
            return path[-1].answer(typed)
        except Unclear:
            if not path[-1].read and len([name for name in known if name.startswith(word)]) == 1:
                return await self.obey(typed, known)
            raise

    def _with_the_usual(self, commands: Mapping[str, Command]) -> dict[str, Command]:
        usual = {"help": Command("", lambda _: self._help(commands)), "quit": Command("", _quit)}
        return {**commands, **usual}

    async def obey(self, typed: str, commands: Mapping[str, Command]) -> Any:
        """Runs the command that a line begins with, and returns any answer that it gives."""
        word, _, rest = typed.partition(" ")
        known, word = self._with_the_usual(commands), word.casefold()
        names = [word] if word in known else [name for name in known if name.startswith(word)]
        if len(names) != 1:
            raise Unclear("That is no command. Type help for those that there are.")
        command = known[names[0]]
        result = (command.gives_odds and not rest and self.odds()) or command.run(rest)
        if isawaitable(result):
            result = await result
        if isinstance(result, str):
            self.say(result)
            return None
        return result

    def odds(self) -> str:
        """The open question's own odds, if it has any."""
        return self.asking.odds() if self.asking and self.asking.odds else ""

    def _help(self, commands: Mapping[str, Command]) -> str:
        choices = self.asking.listed if self.asking else ()
        abouts = [sentence(f"{choice.label}: {choice.about}") for choice in choices if choice.about]
        words = [f"{name}, for {command.about}" for name, command in commands.items() if command.about]
        usual = "back, for the question before; or quit, which saves everything"
        return "\n".join([*abouts, HOW_TO_ANSWER, f"You can also type {'; '.join([*words, usual])}."])


def _quit(rest: str) -> None:
    if rest:
        raise Unclear("That did nothing. To leave the game, type quit alone.")
    raise Quit
