"""A table in lines: it tells what happens, asks for each move, and answers questions about the hand."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress

from sabacc_tui.cardkit.moves import CHECK, SEE, STAND, Moved
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Choice, Command
from sabacc_tui.description.between import (
    END_NIGHT,
    between_choices,
    closing_words,
    finish_words,
    quarrel_words,
    why_thrown,
    winnings_words,
)
from sabacc_tui.description.lines import FOR_ME
from sabacc_tui.description.speech import sentence
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.coach import Advice
from sabacc_tui.engine.steps import Move
from sabacc_tui.engine.voice import Voice
from sabacc_tui.plain.console import Console
from sabacc_tui.plain.narration import Narrator, lines_of
from sabacc_tui.plain.rules import read_rules_aloud
from sabacc_tui.schema import BadFile
from sabacc_tui.table.frames import BuyRound, ChangeGame, EndNight, Frame, LetGo, Ticket
from sabacc_tui.table.host import FrameSource, TableClient
from sabacc_tui.table.opening import Opened
from sabacc_tui.table.recap import recap

HOT_SEAT = (
    "Friends share this night's keyboard, and lines can't hide one's cards from another. Play it with --no-plain."
)
# The answer that leaves the table.
LEAVE = object()
# The player's own moves that aren't said back to them.
_QUIET = (CHECK, SEE, STAND)


class LineTable:
    def __init__(self, console: Console, source: FrameSource) -> None:
        self.console, self.source = console, source
        self.frame = source.frames[0]
        self.narrator, self.news = Narrator(self.tell), asyncio.Event()
        self.answered: Ticket | None = None
        self._last, self._save_trouble = "", ""
        self._advised: tuple[Ticket | None, Move] | None = None
        self._typed: Move | None = None
        self._advice_given: set[str] = set()
        source.on_news = self.news.set

    async def play(self) -> bool:
        """Plays until the night ends or the player leaves, and returns whether it has ended."""
        while True:
            self.take_frames()
            if self.frame.night.ended:
                self.say_news()
                self.close()
                return True
            asked = self.frame.question not in (None, self.answered)
            if (answer := await (self.ask() if asked else self.wait())) is LEAVE:
                return False
            if answer is FOR_ME:
                answer = (await self.coached()).best
            if isinstance(answer, Move):
                self.answered, self._typed = self.frame.question, answer
                self.source.play(answer, self.frame.question)

    def take_frames(self) -> None:
        self.news.clear()
        while self.source.frames:
            self.frame = self.source.frames.popleft()
            self.hear(self.frame)
        self.source.catch_up()

    def hear(self, frame: Frame) -> None:
        self.narrator.hear(frame)

    def tell(self, event: Event, voice: Voice) -> str:
        if isinstance(event, Moved) and (event.seat, event.move, event.all_in) == (voice.you, self._typed, False):
            self._typed = None
            if event.move in _QUIET:
                return ""
        words = event.tell_briefly(voice)
        # A new card's value is left to `hand`, since the total follows.
        return re.sub(r" \([-+]?\d+\)", "", words) if event.change_for(voice) else words

    def say_news(self) -> None:
        if told := self.narrator.take():
            self._last = told
            self.console.say(told)
        if (trouble := self.source.save_error or self.source.save_replaced) != self._save_trouble:
            self._save_trouble = trouble
            self.console.say(trouble)

    async def wait(self) -> object:
        """Waits for the table to move. What happens meanwhile is told with the next question."""
        await self.news.wait()
        return None

    async def ask(self) -> object:
        self.say_news()
        return await self.console.ask(self.question(), self.commands())

    def question(self) -> Ask:
        if self.frame.night.between:
            return self.between()
        lines = lines_of(self.frame)
        if (advice := lines.advice(self.frame)) not in self._advice_given:
            self._advice_given.add(advice)
            self.console.say(advice)
        return lines.ask(self.frame)

    def between(self) -> Ask:
        frame, night = self.frame, self.frame.night
        moves = between_choices(frame, f"New {GAMES[night.game].bout}")
        moves.sort(key=lambda choice: not isinstance(choice.move, LetGo | BuyRound))
        choices = [Choice(choice.label.lower(), choice.move, choice.refusal) for choice in moves]
        if night.grudge:
            cause, terms = quarrel_words(night)
            if night.grudge.thrown:
                # The throw itself has just been told.
                cause = f"It is {why_thrown(night.grudge)}."
            return Ask(f"{cause} {terms}", choices, strict=True)
        changes = [ChangeGame(game) for game in night.other_games if not frame.refusal(ChangeGame(game))]
        if changes:
            choices.append(
                Choice("change game", Ask("To which?", [Choice(GAMES[one.game].title, one) for one in changes]))
            )
        won = winnings_words(frame).text if night.game == frame.view.setup.game or night.brawling else ""
        credits = f"{won}You have {night.me.credits:,}." if night.me and night.bouts else ""
        words = f"{finish_words(night).text or credits} {sentence(night.progress)}"
        return Ask(words, [*choices, self.ending()], strict=True)

    def ending(self) -> Choice:
        sure = Ask(END_NIGHT, [Choice("play on", False), Choice("end night", EndNight())], strict=True)
        return Choice("end night", sure, self.frame.refusal(EndNight()))

    def close(self) -> None:
        night = self.frame.night
        self.console.say("The night is over.", *closing_words(night))
        self.console.say("\n".join(map(sentence, recap(night).splitlines()[1:])))

    def commands(self) -> dict[str, Command]:
        frame, own = self.frame, lines_of(self.frame).commands(self.frame)
        if odds := own.get("odds"):
            own["odds"] = odds._replace(run=lambda rest: self._odds(odds.run))
        return own | {
            "last": Command("what was last told", lambda _: self._last or "Nothing has happened yet."),
            "hint": Command("the coach's advice, which accept then takes", lambda _: self.hint()),
            "accept": Command("", lambda _: self._accept()),
            "rules": Command(
                "how to play", lambda _: read_rules_aloud(self.console, frame.view.setup.game, frame.night.rules)
            ),
            "menu": Command("leaving the table, which is saved", lambda _: LEAVE),
        }

    def _odds(self, usual: Callable[[str], str]) -> str:
        if not self.console.settings.odds:
            return "The odds are off in your settings."
        return self.console.odds() or usual("")

    async def hint(self) -> object:
        frame = self.frame
        if frame.night.between or not frame.view.my_move:
            return "There is no move to advise on."
        if refusal := frame.night.coach_refusal:
            return refusal
        return self.advise(await self.coached())

    async def coached(self) -> Advice:
        view = self.frame.view
        return await asyncio.to_thread(GAMES[view.setup.game].coach().advise, view)

    def advise(self, advice: Advice) -> str:
        self._advised = self.frame.question, advice.best
        return f"Coach: {sentence(lines_of(self.frame).advised(self.frame, advice))} {advice.why} Type accept to do so."

    def _accept(self) -> object:
        question, move = self._advised or (None, None)
        return move if move and question == self.frame.question else "Type hint first."


async def sit_down(
    console: Console, opened: Opened, table: Callable[[Console, TableClient], LineTable] = LineTable
) -> bool:
    """Hosts a night of one's own, saves it on the way out, and returns whether it has ended."""
    host, people = opened.host(console.profile), opened.table.night.people
    if len(people) > 1:
        opened.slot.release()
        raise BadFile(opened.table.night.name, HOT_SEAT)
    console.say(opened.remark)
    tasks = asyncio.create_task(table(console, host.seat(people[0].id)).play()), asyncio.create_task(host.run())
    try:
        # A fault in the host must end the table too.
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return bool(done.pop().result())
    finally:
        for task in tasks:
            task.cancel()
        host.close()
        console.save_error = host.save_error
        with suppress(OSError):
            console.say(host.save_error and f"{host.save_error} Your last good save is kept.")
