"""The table screen: one game's board, with the tabs, prompt and keys that all the games share."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from sabacc_tui.description.between import quarrel_words
from sabacc_tui.storage.settings import SPEEDS
from sabacc_tui.table.frames import Frame, NewHand
from sabacc_tui.table.host import FrameSource
from sabacc_tui.text import listed
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.compat import set_shown
from sabacc_tui.ui.paint.canvas import Span, fit
from sabacc_tui.ui.play.bars import ActionBar, Aside, TopBar, is_brief
from sabacc_tui.ui.play.between import between_keys, between_prompt
from sabacc_tui.ui.play.coach import give_hint
from sabacc_tui.ui.play.curtain import Curtain
from sabacc_tui.ui.play.guard import GuardedPage
from sabacc_tui.ui.play.layout import ui_of
from sabacc_tui.ui.play.ledger import SIDEBAR_WIDTH, Ledger, ledger_height
from sabacc_tui.ui.play.log import FullLog
from sabacc_tui.ui.play.menu import TableMenu
from sabacc_tui.ui.play.model import TableModel
from sabacc_tui.ui.play.stage import Stage
from sabacc_tui.ui.play.timing import Timing, night_moments
from sabacc_tui.ui.play.trouble import onlookers_words, rival_answered, throws_drink
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import KeyLine
from sabacc_tui.ui.widgets.painted import Painted

# Seconds to read how the hand ended, before a rival answers for it.
GRUDGE_PAUSE = 1.5
# How long a refusal stands in the prompt's place.
WARNING_SECONDS = 4


class TableScreen(GuardedPage):
    DEFAULT_CSS = """
    TableScreen {
        #room { height: 1fr; }
        #sidebar { width: 34; display: none; }
        &.-wide.-tall #sidebar { display: block; }
        &.-moment { #room, Aside, ActionBar { display: none; } Stage { display: block; } }
    }
    """
    # What the top line says while there are no tabs.
    UNTABBED: ClassVar[str] = "Taking seats"

    def __init__(self, source: FrameSource, resumed: bool, remark: str = "") -> None:
        super().__init__(TableModel(source, resumed, self._prepare_for))
        self.table_menu = TableMenu(self.model)
        self.warning = remark
        self._warning_timer: Timer | None = None
        self.speech: tuple[str, str] | None = None
        # With no log in sight, it stands in the prompt's place for a while.
        self._greeting = ""
        self._reported = "", ""
        self._top, self._actions = TopBar(self), ActionBar(self)
        self._aside: Painted = Aside(self)
        self._make_board()

    def _make_board(self) -> None:
        ui = ui_of(self.model.frame.view.setup.game)
        self.board = ui.board(self.model)
        self.board_layout = ui.layout(self.board)

    @property
    def has_aside(self) -> bool:
        return False

    @property
    def large(self) -> bool:
        return self.has_class("-wide", "-tall")

    @property
    def has_log(self) -> bool:
        return self.large or self.board_layout.LOG in self.board_layout.panes_on(self.board_layout.first_tab)

    @property
    def gathering(self) -> bool:
        """Whether people are still sitting down, and there is no board to show."""
        return not self.model.frame.night.bouts

    def badges(self) -> list[Span]:
        return []

    def aside(self) -> list[Span]:
        return []

    def repaint_badges(self) -> None:
        (self._top if self.large else self._aside).repaint()

    def body(self) -> ComposeResult:
        self.add_class(*app_of(self).size_classes, update=False)
        yield self.model
        yield self._top
        yield Stage(self.model)
        yield self._room()
        yield self._aside
        yield self._actions

    def _room(self) -> Horizontal:
        self._standings = Ledger(self.board)
        self._sidebar = Vertical(self._standings, FullLog(self.board), id="sidebar")
        self._arrange()
        return Horizontal(self.board_layout, self._sidebar, id="room")

    def on_mount(self) -> None:
        self.watch(self.model, "frame", self.frame_changed, init=False)
        self.watch(self.model, "coming", self._show_motion, init=False)
        self.watch(self.model, "moment", self._show_motion, init=False)

    def _show_motion(self) -> None:
        self.set_class(bool(self.model.moment), "-moment")
        self._arrange()
        self.repaint()

    def on_resize(self) -> None:
        self.cramped.display = app_of(self).cramped
        self._arrange()

    def _arrange(self) -> None:
        layout, tab = self.board_layout, self.board.tab
        brief = is_brief(self.speech, self.app.size.width)
        self.update_classes({"-speaking": bool(self.speech), "-brief": brief, "-aside": self.has_aside}, animate=False)
        layout.show_panes()
        set_shown(self._sidebar, layout.SIDEBAR and tab != "Log")
        set_shown(self._standings, Ledger not in layout.panes_on(tab))
        self._standings.styles.height = ledger_height(self.model.frame.night, SIDEBAR_WIDTH)

    def tabs(self) -> Sequence[str]:
        return [] if self.gathering else list(self.board_layout.TABS)

    def show_tab(self, tab: str) -> None:
        self.board.tab, self.warning = tab, ""
        self._arrange()
        # A pane looks the same on any tab, so one that comes back may still have its picture.
        for bar in self.children:
            if isinstance(bar, TopBar | ActionBar | KeyLine):
                bar.repaint()

    def on_screen_suspend(self) -> None:
        self.model.covered = True
        self._actions.repaint()

    def on_screen_resume(self) -> None:
        self.model.covered = False
        self.model.wake()

    async def _prepare_for(self, frame: Frame) -> Timing:
        if frame.view.setup.game != self.board.game.name:
            self.model.frame = frame
            self._make_board()
            async with self.batch():
                # Quitting cancels this, and must not cancel the old board's own ending.
                await asyncio.shield(self.query_one("#room").remove())
                await self.mount(self._room(), before=self._aside)
        return self.timing(frame)

    def timing(self, frame: Frame) -> Timing:
        before = self.model.frame.night
        if rival_answered(before, frame.night):
            return Timing(before=GRUDGE_PAUSE)
        if moments := night_moments(before, frame.night):
            return Timing(before=GRUDGE_PAUSE, moments=moments)
        return self.board.timing(frame)

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        if frame.question != before.question:
            self._greeting = ""
            self.warning, self.speech = "", self.board.tip() if frame.question else None
        if self.model.greeting and frame.question:
            if not self.has_log:
                self._greeting = self.model.greeting
                self.set_timer(WARNING_SECONDS, self._drop_greeting)
            self.model.greeting = ""
        if frame.night.grudge and self.model.question is not None:
            self.speech = quarrel_words(frame.night, self.model.source.hot_seat, fit)
        animated = app_of(self).animated and not app_of(self).overloaded
        if throws_drink(before.night, frame.night) and animated and self.is_active:
            from sabacc_tui.ui.play.splash import Splash

            self.app.push_screen(Splash(*frame.night.quarrel[:2], SPEEDS[app_of(self).settings.speed]))
        self._arrange()
        self._report_saving()
        if frame.night.ended and self.table_menu.ending and self.is_active:
            self.table_menu.close_night()
        secrets_on_show = frame.view.seat and frame.view.secret and self.board.HOLDS_CARDS
        if self.model.passing_to and not secrets_on_show and self.is_active:
            self._draw_curtain()
        self.repaint()

    def _drop_greeting(self) -> None:
        self._greeting = ""
        self.repaint()

    def _report_saving(self) -> None:
        source, (error, replaced) = self.model.source, self._reported
        self._reported = source.save_error, source.save_replaced
        if source.save_replaced and not replaced:
            app_of(self).ask("Saved under a new name", source.save_replaced)
        if source.save_error and not error:
            cure = "Your last good save is safe and you can play on. Saving is tried again after every move."
            app_of(self).ask("Not saved", f"{source.save_error}\n{cure}")

    def _draw_curtain(self) -> None:
        self.app.push_screen(Curtain(self.model.passing_to), lambda _: self.note_press("enter"))
        self.model.hand_over()

    def say(self, notice: str) -> None:
        self.warning = notice
        if self._warning_timer:
            self._warning_timer.stop()
        self._warning_timer = self.set_timer(WARNING_SECONDS, self._end_warning) if notice else None
        # A refusal leaves the table as it was.
        (self._actions if notice else self).repaint()

    def _end_warning(self) -> None:
        self.warning = ""
        self._actions.repaint()

    def prompt(self) -> Sequence[Span]:
        model, frame = self.model, self.model.frame
        if model.asleep:
            return [("Welcome back. ", "accent bold"), ("Press any key to play on.", "text")]
        if model.passing_to:
            return [(f"{model.passing_to} is next. Hide your hand first.", "accent bold")]
        if frame.night.ended:
            return [("The night is over.", "accent bold")]
        if self._greeting:
            return [(self._greeting, "shift")]
        if model.question is not None:
            return between_prompt(self.board, self.has_log) if frame.night.between else self.board.prompt()
        night, view = frame.night, frame.view
        if night.grudge:
            return [("Trouble! ", "accent bold"), (onlookers_words(night), "text")]
        others = [night.marked_name(night.player_at(seat)) for seat in view.waiting_for if seat != view.seat]
        if night.between:
            others = [night.marked_name(one) for one in night.seated if one.id in night.asked and one != night.me]
        return [(f"Waiting for {listed(others)}…" if others else "", "muted")]

    def offered(self) -> list[Key]:
        if dialog := self.board.dialog_keys():
            return dialog
        keys = self.table_keys()
        # A key can come while a new game's panes are still being mounted.
        if self.board.tab == "Log" and (log := self.board_layout.query_one_optional(FullLog)):
            scrolling = [Key("up", "scroll", partial(log.move_by, 1)), Key("down", "scroll", partial(log.move_by, -1))]
            keys = [*scrolling, *(key for key in keys if key.key not in ("up", "down"))]
        return [
            *keys,
            *self.tab_keys(),
            *self.file_keys(),
            Key("question_mark", "help", self.table_menu.show_help),
            # A board may take Escape for a while, to cancel something.
            Key("escape", "" if any(key.key == "escape" for key in keys) else "menu", self.table_menu.show),
        ]

    def tab_keys(self) -> list[Key]:
        tabs = enumerate(self.tabs(), 1)
        return [Key(str(number), "", partial(self.show_tab, tab), repaints=True) for number, tab in tabs]

    def file_keys(self) -> list[Key]:
        """The footer has room to name it only between bouts, or in a wide window."""
        night = self.model.frame.night
        named = any(player.bot for player in night.seated) and (night.between or self.has_class("-wide"))
        return [Key("i", "rivals" if named else "", self.board.show_file)]

    def result_keys(self) -> list[Key]:
        """What there is to do with a finished bout."""
        frame, keys = self.model.frame, self.board.result_keys()
        if frame.view.result and frame.view.seat and not self.model.source.hot_seat:
            keys.append(Key("h", "review", partial(self.table_menu.look_back, review=True), frame.night.coach_refusal))
        return keys

    def leaving_key(self) -> Key:
        return Key("q", "end night", self.table_menu.ask_to_end)

    def table_keys(self) -> list[Key]:
        model, night = self.model, self.model.frame.night
        if model.moment:
            keys = [Key("space", "skip", model.skip, answers=True)]
        elif model.asleep:
            keys = [Key("space", "Play on", self._wake, button=True, answers=True)]
        elif model.passing_to:
            keys = [Key("space", "Hide and pass on", self._draw_curtain, button=True, answers=True)]
        elif night.ended:
            keys = [Key("enter", "See how it went", self.table_menu.close_night, button=True)]
        elif night.between:
            keys = [*between_keys(self.board, self.leaving_key()), *self.result_keys()]
        else:
            keys = [*self.board.game_keys(), self.board.move_key("n", "", NewHand(), button=False)]
            if model.busy:
                keys.insert(0, Key("space", "skip", model.skip, answers=True))
            else:
                keys.append(self.hint_key())
        return keys

    def hint_key(self) -> Key:
        return Key("h", "hint", partial(give_hint, self.board, self.speak), self.model.frame.night.coach_refusal)

    def stray_key(self, event: events.Key) -> None:
        self.say("")
        if self.model.asleep:
            self.note_press(event.key)
            self._wake()
        else:
            self.board.typed(event)

    def on_click(self) -> None:
        if self.model.asleep:
            self.note_press("mouse")
            self._wake()

    def speak(self, title: str, words: str) -> None:
        self.speech = title, words
        self._arrange()
        self.repaint()

    def _wake(self) -> None:
        self.model.asleep = False
