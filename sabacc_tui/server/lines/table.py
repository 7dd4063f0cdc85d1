"""A shared table in lines: the talk, the clock, and questions that can lapse."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Choice, Command
from sabacc_tui.engine.steps import Illegal, Move
from sabacc_tui.model.night import Phase
from sabacc_tui.plain.console import Quit
from sabacc_tui.plain.narration import lines_of
from sabacc_tui.plain.table import LEAVE, LineTable
from sabacc_tui.server.joining import Joining
from sabacc_tui.server.lines.console import RemoteConsole
from sabacc_tui.server.lines.dialogs import LineDialogs, sentences
from sabacc_tui.server.screens.chat_log import with_its_time
from sabacc_tui.server.screens.invite import INVITING
from sabacc_tui.server.table_dialogs import ask_to_leave, option_items, show_company
from sabacc_tui.table.chat import REMARK_LENGTH, ChatLine
from sabacc_tui.table.frames import Frame, NewHand, Ticket
from sabacc_tui.table.sharing import SharedClient, SharedHost
from sabacc_tui.table.turn_clock import WARNING_SECONDS
from sabacc_tui.text import counted, listed

LAPSED = "The table has moved on. Press Enter before you answer another question."
TOO_EARLY = "That may have been meant for an earlier question, so it made no move."
NOT_ASKED = "It isn't your move, so that wasn't kept. Type help for what you can do."
YOUR_TURN = "It is your move at the table. Type back to go to it."
HAS_THE_SAY = "You now have the say at this table. Type options for what you can change."
CHAT_REPEATED = 5
# The word that may follow a command's name. Any other may be chat that was typed without say.
_SECOND_WORDS = {"sit": "out", "come": "back"}
# The answer of a command that has changed what the player is asked.
_AFRESH = object()


def _quoted(words: str) -> str:
    """Someone's chat, with an end that can be heard, so that it can't pass for the game's words."""
    return '"' + words.replace('"', "'") + '" End of chat.'


class SharedLineTable(LineTable):
    console: RemoteConsole
    source: SharedClient

    def __init__(self, dialogs: LineDialogs, joining: Joining, host: SharedHost) -> None:
        assert joining.client
        super().__init__(dialogs.console, joining.client)
        self.dialogs, self.joining, self.host = dialogs, joining, host
        self.code = joining.registry.code_of(host)
        if self.source.has_answered:
            self.answered = self.source.frames[-1].question
        # The last line that can't be a move, by its number. A pipe may answer the question that it sits down to.
        self._too_early = 0
        self._seated_at = self.console.count
        self._lapsed = False
        self._warned: Ticket | None = None
        # The last question that they were called to, and whether they have been told that they have the say.
        self._called: object = None
        self._stands_in = False
        # Whom the table was last said to wait for, and the news at that time.
        self._waiting_told = "", ""

    async def sit(self, tip: str) -> None:
        """Returns when the player goes to the lobby or to another table."""
        self.console.on_line = self._after_line
        try:
            self.greet(tip)
            ended = await self.play()
            self.console.say(self.source.dismissed)
            if self._lapsed:
                # The lobby's choices have numbers too.
                await self.console.line()
            if ended:
                await self._offer_rematch()
        except (Quit, asyncio.CancelledError):
            self.take_frames()
            self.say_news()
            raise
        finally:
            self.console.on_line = None

    def greet(self, tip: str) -> None:
        night = self.source.frames[-1].night
        self.console.say(sentences(f"{'You sit at' if night.me else 'You watch'} {night.name}"), tip)
        if night.me and night.phase is Phase.GATHERING:
            self.console.say("Type invite to bring friends.")
        elif night.me and not night.settled and night.me.id not in night.sitting:
            self.console.say(f"You are in from the next {GAMES[night.game].bout}.")

    def hear(self, frame: Frame) -> None:
        # Until the deal, the bout is only a sample, which changes as people come.
        if frame.night.phase is not Phase.GATHERING:
            super().hear(frame)

    def _after_line(self) -> None:
        if self._lapsed:
            self._lapsed, self._too_early = False, self.console.typed.count
        self.say_news()

    def say_news(self) -> None:
        night, remarks = self.frame.night, [*self.source.remarks]
        self.source.remarks.clear()
        # The house comes first, since it may give the reason for a move. It is marked, since a name can be any words.
        for speaker, words in remarks:
            if not speaker:
                self.console.quote(f"News: {words}")
        super().say_news()
        for speaker, words in remarks:
            if speaker not in ("", self.source.speaker):
                self.console.quote(f"Chat from {speaker}: {_quoted(words)}")
        stands_in = bool(night.me and night.me == night.moderator and night.me.id != self.host.room.opener)
        if stands_in and not (self._stands_in or night.ended):
            self.console.say(HAS_THE_SAY)
        self._stands_in = stands_in

    def repeat_chat(self, lines: list[ChatLine]) -> None:
        for line in lines:
            quoted = line._replace(speaker=f"from {line.speaker}", words=_quoted(line.words))
            self.console.quote(f"Chat, {with_its_time(quoted, self.console.settings.time_zone)}")

    @property
    def _asked(self) -> object:
        """What tells the open question from any other. A ticket that went unanswered is used again."""
        night, question = self.frame.night, self.frame.question
        if question in (None, self.answered) or self.source.dismissed:
            return None
        return question, night.bouts, night.game, night.phase

    async def ask(self) -> object:
        if self.source.dismissed:
            return LEAVE
        if self.console.count > self._seated_at:
            self._too_early = self.console.typed.count
        self._waiting_told, asked = ("", ""), self._asked
        answer = await self._listen(super().ask(), lambda: self._asked != asked)
        if answer is LEAVE or answer is _AFRESH:
            return answer
        if self._asked != asked:
            self._lapsed, self._too_early = answer is None, self.console.typed.count
            self.say_news()
            self.console.say(LAPSED if self._lapsed else "That came too late, so it made no move.")
            return None
        refusal = self.frame.refusal(answer) if isinstance(answer, Move) else None
        if answer is not None and self.console.count <= self._too_early:
            refusal = TOO_EARLY
        self.console.say(refusal or "")
        return None if refusal else answer

    async def wait(self) -> object:
        if self.source.dismissed:
            return LEAVE
        if self.frame.question:
            # What came of their move is told before the next line is read, since that may be the input's end.
            return await super().wait()
        self._tell_while_waiting()
        return await self._listen(self._obey(), self._wait_is_over)

    def _wait_is_over(self) -> bool:
        if self.console.asking:
            self._call(YOUR_TURN)
            return False
        if not (over := bool(self._asked or self.frame.night.ended)):
            self._tell_while_waiting()
        return over

    def _call(self, words: str) -> None:
        """Breaks in, once for each question."""
        if self._asked not in (None, self._called):
            self._called = self._asked
            self.console.say(words)

    async def _listen(self, answering: Coroutine[Any, Any, object], is_over: Callable[[], bool]) -> object:
        """Follows the table until there is an answer, or `is_over`, which gives None."""
        task = asyncio.create_task(answering)
        try:
            while True:
                news = asyncio.create_task(self.news.wait())
                try:
                    await asyncio.wait([task, news], timeout=self._warn(), return_when=asyncio.FIRST_COMPLETED)
                finally:
                    news.cancel()
                self.take_frames()
                if task.done():
                    return task.result()
                if self.source.dismissed or is_over():
                    return None
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

    def _warn(self) -> float | None:
        """Gives a question's one warning if it is due, or returns the seconds until it is."""
        left = self.source.seconds_left().get(self.source.person)
        if left is None or not self._asked or self._warned == self.frame.question:
            return None
        if (night := self.frame.night).phase is Phase.GATHERING:
            ready = listed(one.name for one in night.seated if one.here and not one.bot and one.id not in night.asked)
            self._call(f"Ready to start: {ready}. The deal is in {counted(round(left), 'second')} at the latest.")
        if left > WARNING_SECONDS:
            return left - WARNING_SECONDS
        self._warned = self.frame.question
        self.console.say(f"{counted(round(left), 'second')} left for your move.")
        return None

    async def _obey(self) -> object:
        """Takes a line that was typed while nothing is asked."""
        typed, commands = await self.console.line(), self.commands()
        if not typed:
            self.console.say(self.waiting_words() or "The bots are playing.")
            return None
        # Only a whole word, or a move's first letters could be taken for a command's.
        if typed.casefold().split()[0] not in (*commands, "help", "quit"):
            self.console.say(NOT_ASKED)
            return None
        try:
            return LEAVE if await self.console.obey(typed, commands) is LEAVE else None
        except Illegal as refusal:
            self.console.say(str(refusal))
            return None

    def _tell_while_waiting(self) -> None:
        """Keeps the bots' moves for one telling, unless there is talk or a wait."""
        words = self.waiting_words()
        if words or self.source.remarks or self.frame.night.settled:
            self.say_news()
        told, news = self._waiting_told
        if words and words != told and (self._last != news or not told):
            self._waiting_told = words, self._last
            self.console.say(words)

    def waiting_words(self) -> str:
        night = self.frame.night
        if night.me and night.me.away:
            return f"You are sitting out. {night.format.sitting_out_words(night)} Type come back to play."
        people = [one for one in map(night.player, night.asked) if one.here and not one.bot and one != night.me]
        return f"Waiting for {listed(map(night.marked_name, people))}." if people else ""

    def between(self) -> Ask:
        if self.frame.night.phase is not Phase.GATHERING:
            return super().between()
        return Ask("Start when you are ready.", [Choice("start", NewHand())], strict=True)

    async def _offer_rematch(self) -> None:
        rematch = partial(self.joining.join_rematch, self.code, not self.source.player)
        choices = [Choice("lobby", LEAVE), Choice("rematch", rematch)]
        while self.joining.client is self.source:
            action = await self._listen(self.console.ask(Ask("What now?", choices), self.commands()), lambda: False)
            if not callable(action):
                return
            action()

    def commands(self) -> dict[str, Command]:
        """Each is looked up again when it is typed, since the table moves while a question is open."""
        return {name: one._replace(run=partial(self._run, name)) for name, one in self.own_commands().items()}

    async def _run(self, name: str, rest: str) -> object:
        if not (command := self.own_commands().get(name)):
            return "That can't be done now."
        takes_words, second = name in ("say", *lines_of(self.frame).commands(self.frame)), _SECOND_WORDS.get(name, "")
        if not (takes_words or second.startswith(rest.casefold())):
            raise Illegal(f"That did nothing. Type {name} {second} alone, or to chat, say and then your words.")
        result = command.run(rest)
        if asyncio.iscoroutine(result):
            result = await result
        await self.settle(lambda: "Done.")
        return result if self.joining.client is self.source else LEAVE

    async def settle(self, outcome: Callable[[], str]) -> None:
        """Asks any dialog's questions, and then repeats the table's, whose choices have the same numbers."""
        count, done = self.console.count, await self.dialogs.settle()
        if self.console.count > count and self.joining.client is self.source:
            self.console.say(outcome() if done else "", str(self.console.asking or self.waiting_words()))

    def own_commands(self) -> dict[str, Command]:
        night, dialogs, commands = self.frame.night, self.dialogs, super().commands()
        commands |= {
            "menu": commands["menu"]._replace(about=""),
            "say": Command("chat, with your words after it", self._say),
            "chat": Command("the last few things said", lambda _: self._chat()),
            "who": Command("the people here", lambda _: self._who()),
            "mute": Command("muting or removing someone", lambda _: show_company(dialogs, self.source)),
            "invite": Command("what to send to friends", lambda _: self._invite()),
            "lobby": Command("the lobby, keeping any seat", lambda _: LEAVE),
        }
        if night.me and not night.ended:
            commands |= {
                "sit": Command("sitting out", lambda _: self._change_place(self.source.sit_out)),
                "come": Command("coming back", lambda _: self._change_place(self.source.come_back)),
                "options": Command("the clock, the coach and idle seats", lambda _: self._options()),
                "leave": Command("giving up your seat", lambda _: ask_to_leave(dialogs, night, self._leave)),
            }
        return commands

    def _say(self, words: str) -> str:
        if not 0 < len(words) <= REMARK_LENGTH:
            return f"Type say and then your words, in up to {REMARK_LENGTH} characters."
        try:
            self.source.say(words)
        except Illegal as refusal:
            return str(refusal)
        return "Sent."

    def _chat(self) -> str:
        lines = self.host.chat_for(self.source.person, self.source.player)[-CHAT_REPEATED:]
        self.repeat_chat(lines)
        return "" if lines else "Nothing has been said."

    def _who(self) -> None:
        self.console.quote(sentences(f"You are {self.source.name}", *(one.words for one in self.source.neighbours())))

    def _invite(self) -> None:
        ways = self.joining.registry.invitations(self.code)
        in_lines = [way.replace("ssh", "For lines: ssh -T", 1) for way in ways if way.startswith("ssh ")]
        self.console.quote("\n".join([f"The table's code is {self.code}. {INVITING}", *ways, *in_lines]))

    def _options(self) -> None:
        items = option_items(self.dialogs, self.source, self.frame.night)
        allowed = any(not item.refusal for item in items)
        self.dialogs.ask("Options", "" if allowed else items[0].refusal or "", items if allowed else ())

    def _change_place(self, change: Callable[[], None]) -> object:
        change()
        # The host's own frame comes a moment later, and the old question mustn't be asked meanwhile.
        self.source.show(None)
        return _AFRESH

    def _leave(self) -> None:
        self.source.leave()
        self.joining.detach()
        self.console.say("You have given up your seat.")
