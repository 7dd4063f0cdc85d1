"""A lesson in lines: the teacher speaks, and the learner types the move."""

from dataclasses import replace

from sabacc_tui.catalog import GAMES
from sabacc_tui.description.asking import Ask, Choice, Command
from sabacc_tui.engine.steps import Move
from sabacc_tui.plain.console import Console
from sabacc_tui.plain.narration import lines_of
from sabacc_tui.plain.table import LEAVE, LineTable
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.lessons.script import read_lesson
from sabacc_tui.ui.lessons.source import NOT_NOW, CueFrame, LessonSource

# A brawl asks for a figure, then its order, and then whether it is worth the risk.
DEEPEST = 3
PARTING = "At a real table, type hint to ask the coach, and rules to hear them all."


def _only(ask: Ask, wanted: Move, depth: int) -> Ask | None:
    """The question with every choice refused but one that leads to the move, within so many answers."""
    for way in sorted(ask.choices, key=lambda one: one.then != wanted):
        then = way.taken() if way in ask.listed else way.then
        if isinstance(then, Ask) and depth > 1:
            then = _only(then, wanted, depth - 1)
        elif then != wanted:
            continue
        if then:
            others = [replace(one, refusal=NOT_NOW) for one in ask.choices if one.then != way.then]
            return replace(ask, choices=[replace(way, then=then, listed=True), *others])
    return None


class LessonTable(LineTable):
    source: LessonSource

    async def ask(self) -> object:
        frame = self.frame
        assert isinstance(frame, CueFrame)
        self.say_news()
        self.console.say(frame.cue.title_aloud or frame.cue.title, frame.cue.aloud or frame.cue.words)
        if self.source.finished or await self.console.ask(self.question(), self.commands()) in (None, LEAVE):
            return LEAVE
        self.source.go_on(frame.question)
        return None

    def question(self) -> Ask:
        """The table's own question, with only the lesson's move allowed; or else that move alone."""
        frame = self.frame
        assert isinstance(frame, CueFrame)
        if frame.wanted:
            usual = lines_of(frame).ask(Frame(None, frame.view, frame.night, frame.question))
            if narrowed := _only(usual, frame.wanted, DEEPEST):
                return narrowed
        return Ask("", [Choice(frame.cue.to, True)])

    def commands(self) -> dict[str, Command]:
        return {name: command for name, command in super().commands().items() if name not in ("hint", "accept")}


async def learn(console: Console, game: str) -> None:
    from sabacc_tui.ui.play.layout import ui_of

    source = LessonSource(lesson := read_lesson(ui_of(game).lesson))
    await LessonTable(console, source).play()
    if source.finished:
        console.say("That's the lesson.", lesson.parting, PARTING)
        console.change_settings(lessons=tuple(dict.fromkeys((*console.settings.lessons, game))))


async def offer_lessons(console: Console) -> None:
    lessons = [Choice(game.title, name, about=game.pitch) for name, game in GAMES.items()]
    if game := await console.ask(Ask("Learn which game?", lessons)):
        await learn(console, game)
