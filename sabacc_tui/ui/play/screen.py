"""The table screen: one game's board, with the tabs, keys and menu that all the games share."""

import asyncio
from collections.abc import Sequence
from functools import partial
from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from sabacc_tui.storage.settings import SPEEDS
from sabacc_tui.table.frames import EndNight, Frame, NewHand, Ticket
from sabacc_tui.table.host import FrameSource
from sabacc_tui.text import listed
from sabacc_tui.ui.base import SMALLEST, Item, cantina, nothing
from sabacc_tui.ui.paint.canvas import Span, fit
from sabacc_tui.ui.play.bars import SPEECH_ROWS, ActionBar, Aside, TopBar
from sabacc_tui.ui.play.between import between_keys, between_prompt, onlookers_words
from sabacc_tui.ui.play.board import board_for
from sabacc_tui.ui.play.closing import Closing
from sabacc_tui.ui.play.curtain import Curtain
from sabacc_tui.ui.play.guard import NEXT_REPEAT, KeyGuard, Press
from sabacc_tui.ui.play.ledger import Ledger
from sabacc_tui.ui.play.log import FullLog
from sabacc_tui.ui.play.model import Beat, TableModel
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page

ROOMY = (116, 38)
# Space this soon after a question appears was meant to skip the animation before it.
LATE_SKIP = 0.2
GLARE = 1.5


class TableScreen(Page[None]):
    def __init__(self, source: FrameSource, resumed: bool, remark: str = "") -> None:
        super().__init__()
        self.model = TableModel(source, resumed, self._stage)
        self.board = board_for(self.model)
        self.tab = self.board.TABS[0]
        self.warning = remark
        self.speech: tuple[str, str] | None = None
        self._layout: object = None
        self.guard = KeyGuard()
        self._unsure: Timer | None = None
        self._save_error = ""
        self._ending = self.model.frame.night.ended
        self._top, self._aside, self._actions = TopBar(self), Aside(self), ActionBar(self)

    @property
    def has_aside(self) -> bool:
        return bool(cantina(self).badge)

    @property
    def gathering(self) -> bool:
        """Whether people are still sitting down, and there is no board to show."""
        return not self.model.frame.night.bouts

    @property
    def shows_badge(self) -> bool:
        return True

    def badges(self) -> list[Span]:
        return [(cantina(self).badge, "muted")]

    def aside(self) -> list[Span]:
        return []

    def repaint_badges(self) -> None:
        (self._top if self.board.roomy else self._aside).repaint()

    def body(self) -> ComposeResult:
        yield self.model
        yield self._top
        yield self._room()
        yield self._aside
        yield self._actions

    def _room(self) -> Horizontal:
        self._standings = Ledger(self.board)
        self._sidebar = Vertical(self._standings, FullLog(self.board), id="sidebar")
        self._layout = None
        self._arrange()
        return Horizontal(self.board, self._sidebar, id="room")

    def on_mount(self) -> None:
        self.watch(self.model, "frame", self.frame_changed, init=False)

    def on_resize(self) -> None:
        self.cramped.display = cantina(self).cramped
        self._arrange()

    def _arrange(self) -> None:
        roomy = all(have >= need for have, need in zip(self.app.size, ROOMY, strict=True))
        self.board.roomy, self.board.speaking = roomy, bool(self.speech) and not roomy
        self.board.squeezed = self.has_aside and self.app.size.height <= SMALLEST[1]
        seats = len(self.model.frame.night.seated)
        layout = self.tab, roomy, self.board.speaking, self.board.heights(self.tab), seats
        if layout == self._layout:
            return
        self._layout = layout
        self.board.arrange_panes(self.tab)
        self._sidebar.display = roomy and self.board.SIDEBAR and self.tab != "Log"
        self._standings.display = Ledger not in self.board.heights(self.tab)
        self._standings.styles.height = seats + 2
        self._aside.display = self.has_aside and not roomy
        self._actions.styles.height = (4 if roomy else 2) + SPEECH_ROWS * self.board.speaking

    @property
    def tabs(self) -> Sequence[str]:
        return () if self.gathering else self.board.TABS

    def show_tab(self, tab: str) -> None:
        self.tab = tab
        self._arrange()
        self.repaint()

    def on_screen_suspend(self) -> None:
        self.model.covered = True

    def on_screen_resume(self) -> None:
        self.model.covered = False
        self.model.wake()

    async def _stage(self, frame: Frame) -> Beat:
        if frame.view.setup.game != self.board.game.name:
            self.model.frame = frame
            self.board = board_for(self.model)
            self.tab = self.board.TABS[0]
            async with self.batch():
                # Quitting cancels this, and must not cancel the old board's own ending.
                await asyncio.shield(self.query_one("#room").remove())
                await self.mount(self._room(), before=self._aside)
        was, grudge = self.model.frame.night.grudge, frame.night.grudge
        # Time to read how the hand ended, before a bot answers for it.
        return (
            Beat(GLARE)
            if was and was != grudge and was.asked != (frame.night.me and frame.night.me.id)
            else self.board.beat(frame)
        )

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        if frame.question != before.question:
            self.warning, self.speech = "", None
        if frame.night.grudge:
            self._show_trouble(before, frame)
        self._arrange()
        if (trouble := self.model.source.save_error) != self._save_error:
            if trouble and not self._save_error:
                cure = "Your last good save is safe and you can play on. Saving is tried again after every move."
                cantina(self).ask("Not saved", f"{trouble}\n{cure}")
            self._save_error = trouble
        if frame.night.ended and self._ending and self.is_active:
            self._close_night()
        if (
            self.model.passing_to
            and not (frame.view.seat and frame.view.secret and self.board.HOLDS_CARDS)
            and self.is_active
        ):
            self._draw_curtain()
        self.repaint()

    def _show_trouble(self, before: Frame, frame: Frame) -> None:
        from sabacc_tui.ui.play.quarrel import Splash, quarrel_words

        was, grudge, speed = before.night.grudge, frame.night.grudge, SPEEDS[cantina(self).settings.speed]
        if self.model.question is not None:
            self.speech = quarrel_words(frame.night, self.model.source.hot_seat)
        if grudge and grudge.thrown and was and not was.thrown and speed and self.is_active:
            self.app.push_screen(Splash(frame.night, speed))

    def _draw_curtain(self) -> None:
        name = self.model.passing_to
        self.app.push_screen(Curtain(name), lambda _: self.guard.judge("enter", monotonic()) and None)
        self.model.hand_over()

    def say(self, notice: str) -> None:
        self.warning = notice
        self.repaint()

    def prompt(self) -> Sequence[Span]:
        model, frame = self.model, self.model.frame
        if model.asleep:
            return [("Welcome back. ", "accent bold"), ("Press any key to play on.", "text")]
        if model.passing_to:
            return [(fit(f"{model.passing_to} is next. Hide your hand first.", self.size.width - 2), "accent bold")]
        if frame.night.ended:
            return [("The night is over.", "accent bold")]
        if model.question is not None:
            return between_prompt(self.board) if frame.night.between else self.board.prompt()
        night, view = frame.night, frame.view
        if night.grudge:
            return [("Trouble! ", "accent bold"), (fit(onlookers_words(night), self.size.width - 11), "text")]
        others = [model.voice.who(seat) for seat in view.waiting_for if seat != view.seat]
        if night.between:
            others = [player.name for player in night.seated if player.id in night.asked and player != night.me]
        return [(fit(f"Waiting for {listed(others)}…", self.size.width - 2) if others else "", "muted")]

    def offered(self) -> list[Key]:
        if dialog := self.board.dialog_keys():
            return dialog
        keys = self.table_keys()
        if self.tab == "Log":
            log = self.board.query_one(FullLog)
            scrolling = [Key("up", "scroll", partial(log.move_by, 1)), Key("down", "scroll", partial(log.move_by, -1))]
            keys = [*scrolling, *(key for key in keys if key.key not in ("up", "down"))]
        return [
            *keys,
            *self.tab_keys(),
            Key("question_mark", "help", self._help),
            Key("escape", "menu", self.show_menu),
        ]

    def tab_keys(self) -> list[Key]:
        return [Key(str(number), "", partial(self.show_tab, tab)) for number, tab in enumerate(self.tabs, 1)]

    def result_keys(self) -> list[Key]:
        """What there is to do with a finished bout."""
        view = self.model.frame.view
        review = Key("h", "review", partial(self.look_back, review=True), self.model.frame.night.coach_refusal)
        return [
            *self.board.result_keys(),
            *[review] * bool(view.result and view.seat and not self.model.source.hot_seat),
        ]

    def look_back(self, review: bool = False) -> None:
        replays = self.model.source.history()
        cantina(self).look_back(replays, len(replays.numbers), review)

    def leaving_key(self) -> Key:
        return Key("q", "end night", self.ask_to_end)

    def table_keys(self) -> list[Key]:
        model, night = self.model, self.model.frame.night
        if model.asleep:
            keys = [Key("space", "Play on", self._wake, button=True, answers=True)]
        elif model.passing_to:
            keys = [Key("space", "Hide and pass on", self._draw_curtain, button=True, answers=True)]
        elif night.ended:
            keys = [Key("enter", "See how it went", self._close_night, button=True)]
        elif night.between:
            keys = [*between_keys(self.board, self.leaving_key()), *self.result_keys()]
        else:
            keys = [*self.board.game_keys(), self.board.move_key("n", "", NewHand(), button=False)]
            if model.busy:
                keys.insert(0, Key("space", "skip", model.skip, answers=True))
            else:
                keys.append(Key("h", "hint", self._ask_coach, night.coach_refusal))
        return keys

    def press(self, key: Key) -> None:
        if not key.answers:
            super().press(key)
            return
        if self._unsure:
            self._unsure.stop()
        # The next question's button appears under the pointer, so all clicks count as one key.
        press = self.guard.judge("mouse" if key.clicked else key.key, monotonic())
        if press is Press.UNSURE:
            self._unsure = self.set_timer(NEXT_REPEAT, partial(self._answer, key, self.model.question))
        elif press is Press.FRESH:
            self._answer(key, self.model.question)
        elif self.guard.echoes > 1 and self.model.question is not None:
            self.say("That came too fast to count. Let go, then press it once.")

    def _answer(self, key: Key, question: Ticket | None) -> None:
        model = self.model
        if question != model.question:
            return
        if model.busy and not model.asleep:
            # The player hasn't seen the next question yet, so a key can hurry it but not answer it.
            model.skip()
        elif not (key.key == "space" and cantina(self).animated and monotonic() - model.shown_at < LATE_SKIP):
            super().press(key)

    def stray_key(self, event: events.Key) -> None:
        self.say("")
        if self.model.asleep:
            self.guard.judge(event.key, monotonic())
            self._wake()
        else:
            self.board.typed(event)

    def _ask_coach(self) -> None:
        self.run_worker(self._hear_coach(self.model.frame), group="coach", exclusive=True)

    async def _hear_coach(self, frame: Frame) -> None:
        advice = await asyncio.to_thread(self.board.game.coach().advise, frame.view)
        now = self.model.frame
        if frame.question == self.model.question and (frame.question or frame is now):
            self.board.take_advice(advice.best)
            self.speak(f"Coach: {advice.do.rstrip('.')}.", advice.why)

    def speak(self, title: str, words: str) -> None:
        self.speech = title, words
        self._arrange()
        self.repaint()

    def _wake(self) -> None:
        self.model.asleep = False

    def _help(self) -> None:
        cantina(self).show_help(self.board.game.name, self.model.frame.night.rules)

    def _introduce(self) -> None:
        from sabacc_tui.ui.play.patrons import WhosWho

        self.app.push_screen(WhosWho([player.name for player in self.model.frame.night.seated if player.bot]))

    def usual_items(self) -> list[Item]:
        return [
            Item("Back to the table", nothing),
            Item("How to play", self._help),
            Item(
                "Look back",
                self.look_back,
                refusal=None if self.model.source.history().numbers else "Finish a hand first.",
            ),
            Item("Who's who", self._introduce),
            Item("Settings", partial(cantina(self).visit, "settings")),
        ]

    def show_menu(self) -> None:
        app = cantina(self)
        items = [
            *self.usual_items(),
            Item("End Night", self.ask_to_end, refusal=self.model.frame.refusal(EndNight())),
            Item("Save and leave the table", app.go_home),
            Item("Save and quit", app.exit),
        ]
        app.ask(self.model.frame.night.name, "", items)

    def ask_to_end(self) -> None:
        words = "Everyone cashes out and this game is finished for good. To go on another day, just quit: it is saved."
        cantina(self).ask("End the night?", words, [Item("Play on", nothing), Item("End Night", self._end)])

    def _end(self) -> None:
        self._ending = True
        self.model.play(EndNight())

    def _close_night(self) -> None:
        self._ending = False
        self.app.push_screen(Closing(self.model.standings))
