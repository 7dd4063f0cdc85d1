"""The table during a visit: the open table and the duel, with tricks, accusing, the coach and the side goals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from sabacc_tui.career import coach
from sabacc_tui.career.cheating import (
    Accuse,
    Accused,
    AskCoach,
    CharmsPaid,
    Fined,
    Risked,
    TakeOption,
    UseTrick,
    VisitNews,
)
from sabacc_tui.career.frames import VisitFrame
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import SECOND_DEAL
from sabacc_tui.career.visit import PLAYER
from sabacc_tui.description.between import quarrel_words
from sabacc_tui.description.career.barkeep import BARKEEP, Barkeep, Pointers
from sabacc_tui.description.career.visit import (
    Goals,
    accusing_words,
    aim_words,
    antes_now,
    challenge_words,
    closing_words,
    furniture_words,
    trick_moves,
    tricks_words,
)
from sabacc_tui.engine.coach import Advice
from sabacc_tui.engine.steps import Move
from sabacc_tui.table.frames import EndNight, Frame
from sabacc_tui.table.host import FrameSource
from sabacc_tui.ui.base import Item, app_of, nothing
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.cardkit.inks import ink_of
from sabacc_tui.ui.career import news
from sabacc_tui.ui.career.bar import ACCUSE_KEY, GOALS_KEY, TRICKS_KEY, VisitBar
from sabacc_tui.ui.career.fan import Fan, worth_ink
from sabacc_tui.ui.career.help import visit_help
from sabacc_tui.ui.career.page import Ways
from sabacc_tui.ui.paint.canvas import Span, fit
from sabacc_tui.ui.play.bars import is_brief
from sabacc_tui.ui.play.coach import ask_coach
from sabacc_tui.ui.play.layout import ui_of
from sabacc_tui.ui.play.menu import TableMenu
from sabacc_tui.ui.play.model import TableModel
from sabacc_tui.ui.play.screen import GRUDGE_PAUSE, TableScreen
from sabacc_tui.ui.play.timing import Moment, Timing
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.keys import Key

_POINTERS = Pointers(
    "The bar has both whole stacks as the hand began. A seat shows only what is dealt in, and at risk.",
    f"Press {TRICKS_KEY} or tap the meter for your trick. {{how}} The meter is your risk of being caught.",
    f"with {ACCUSE_KEY}",
)


class VisitMenu(TableMenu):
    def __init__(self, model: TableModel, ways: Ways, terms: Terms, goals: Goals) -> None:
        super().__init__(model)
        self.ways, self.terms, self.goals = ways, terms, goals
        self.champion = terms.cantina.champion.name

    @property
    def frame(self) -> VisitFrame:
        assert isinstance(self.model.frame, VisitFrame)
        return self.model.frame

    def show(self) -> None:
        items = self.usual_items()
        items.insert(1, Item("The duel and side goals", self.show_goals))
        if self.frame.tricks:
            items.insert(1, Item("Your tricks", self.show_tricks))
        items += [Item("Save and leave the table", self.app.go_home), Item("Save and quit", self.app.exit)]
        self.app.ask(self.frame.night.name, "", items)

    def show_help(self) -> None:
        pages = ui_of(self.frame.view.setup.game).help_pages(self.frame.night.rules)
        # The keys of a career take the place of the house rules, which are the cantina's to say.
        *kept, _ = pages.items()
        self.app.push_screen(Help({**dict(kept), "Career": visit_help(self.terms.cantina)}))

    def show_goals(self) -> None:
        lines = [f"{'●' if met else '○'} {words}" for met, words in self.goals.lines(self.frame.night)]
        self.app.ask(self.terms.cantina.name, "\n".join([aim_words(self.terms), *lines]).strip())

    def show_tricks(self, advised: Move | None = None) -> None:
        uses = trick_moves(self.frame).items()
        items = [Item(label, partial(self.model.play, move), current=move == advised) for move, label in uses]
        self.app.ask("Your tricks", tricks_words(self.terms, self.frame), [*items, Item("Back to the table", nothing)])

    def ask_to_accuse(self) -> None:
        name, words = self.champion, accusing_words(self.terms, self.frame)
        accuse = Item(f"Accuse {name}", partial(self.model.play, Accuse()))
        self.app.ask(f"Accuse {name}?", words, [Item("Say nothing", nothing), accuse])

    def ask_to_end(self) -> None:
        words = challenge_words(self.terms, self.frame)
        items = [Item(f"Challenge {self.champion}", self.end_night), Item("Play on", nothing)]
        self.app.ask("Time for the duel?", words, items)

    def close_night(self) -> None:
        self.ending = False
        self.ways.open()


class VisitScreen(TableScreen):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    VisitBar { height: 1; display: none; }
    .-aside VisitBar { display: block; }
    .-short.-narrow.-notes.-aside CardLayout RecentLog { display: none; }
    Fan { height: 1fr; display: none; }
    VisitScreen.-offer { Fan { display: block; } #room { display: none; } }
    VisitScreen.-moment.-aside { VisitBar, Fan { display: none; } }
    """
    UNTABBED = "Your trick"

    def __init__(self, ways: Ways, terms: Terms, source: FrameSource, resumed: bool) -> None:
        super().__init__(source, resumed)
        career = ways.keeper.career
        assert career.visit
        self.terms, self.goals = terms, Goals(terms, career.visit)
        self.table_menu: VisitMenu = VisitMenu(self.model, ways, terms, self.goals)
        self.bar, self.fan = VisitBar(self), Fan(self)
        self._aside = self.bar
        self._barkeep = Barkeep(terms, career, resumed, _POINTERS)
        # What is to be said at the next question, and the move that the coach last advised.
        self._to_say: tuple[str, str] | None = None
        self._advised: Move | None = None
        # In words: the fine that the last hand ended with, and what charms paid for it.
        self._fine = self._pay = ""
        asked_for, given = app_of(self).settings.name, career.visit.me.name
        if asked_for and asked_for != given and not (resumed or career.visit.takings):
            self._to_say = BARKEEP, f"The name {asked_for} is taken here, so you play as {given}."

    @property
    def frame(self) -> VisitFrame:
        return self.table_menu.frame

    def body(self) -> ComposeResult:
        for widget in super().body():
            if widget is self._aside:
                yield self.fan
            yield widget

    @property
    def has_aside(self) -> bool:
        """A brawl needs every row, and so does a small phone during a long speech."""
        cramped = self.has_class("-narrow", "-short") and not is_brief(self.speech, self.app.size.width)
        return not (self.frame.night.brawling or cramped)

    def _arrange(self) -> None:
        self.bar.styles.height = rows = self.bar.rows(crowded=self.has_class("-short") and bool(self.speech))
        self.update_classes({"-offer": bool(self.frame.offer), "-notes": rows > 1}, animate=False)
        super()._arrange()

    def tabs(self) -> Sequence[str]:
        return [] if self.frame.offer else super().tabs()

    def goal_pips(self) -> list[Span]:
        met = self.goals.met(self.frame.night)
        pips = [("●", "good") if goal in met else ("○", "muted") for goal in self.goals.goals]
        return pips if app_of(self).narrow or not pips else [(GOALS_KEY, "accent bold"), (" goals ", "muted"), *pips]

    # Keys and words.

    def tap(self, name: str) -> Callable[[], None]:
        def press() -> None:
            if key := next((key for key in self.offered() if key.key == name), None):
                self.press(key.by_mouse())

        return press

    def leaving_key(self) -> Key:
        label, refusal = f"Challenge {self.table_menu.champion}", self.frame.refusal(EndNight())
        key = Key("q", "" if refusal else label, self.table_menu.ask_to_end, refusal, not refusal, answers=True)
        return replace(key, detail=antes_now(self.terms, self.frame))

    def hint_key(self) -> Key:
        if self.frame.night.brawling:
            return super().hint_key()
        label = "hint" if self.frame.hints_left is None else f"hint ({self.frame.hints_left})"
        return Key("h", label, partial(self.model.play, AskCoach()), self.frame.refusal(AskCoach()))

    def table_keys(self) -> list[Key]:
        frame, model = self.frame, self.model
        if frame.night.ended and not model.moment:
            onward = f"Face {self.table_menu.champion}" if self._duel_is_next else "See how it went"
            return [Key("enter", onward, self.table_menu.close_night, button=True)]
        if frame.offer and not model.busy:
            return [*self.fan.keys(), self.hint_key()]
        return [self._foretold(key) for key in super().table_keys()]

    def _foretold(self, key: Key) -> Key:
        made = self.frame.foreseen.get(key.move) if key.move else None
        return replace(key, detail=f"makes {made.words}") if made and len(made.words) < 10 else key

    def _tricks_key(self, waiting: str | None) -> Key:
        """Arming costs nothing and can be called off, so with no other trick to choose it needs no menu."""
        ready = [held for held in self.frame.tricks if not held.refusal]
        risk = "" if self.has_aside else f" {self.frame.suspicion}%"
        if [held.trick for held in ready] == [SECOND_DEAL]:
            label = "call off" if ready[0].armed else "arm trick"
            arm = partial(self.model.play, UseTrick(SECOND_DEAL.key))
            return Key(TRICKS_KEY, label + risk, arm, waiting, answers=True)
        return Key(TRICKS_KEY, f"tricks{risk}", partial(self.table_menu.show_tricks, self._advised), waiting)

    def offered(self) -> list[Key]:
        frame, menu, keys = self.frame, self.table_menu, super().offered()
        if self.board.dialog_keys() or frame.night.brawling or self.model.moment:
            return keys
        ours, asked = [Key(GOALS_KEY, "", menu.show_goals)], self.model.question is not None
        waiting = None if asked else "Wait for your move."
        if frame.tricks and not (frame.offer or frame.night.ended):
            ours.append(self._tricks_key(waiting))
        if frame.in_duel and self.terms.champions_trick:
            refusal = frame.refusal(Accuse())
            ours.append(Key(ACCUSE_KEY, "" if refusal else "accuse", menu.ask_to_accuse, refusal or waiting))
        if any(key.label for key in ours) and not self.has_class("-wide"):
            # The footer is full, and the menu has these too.
            keys = [replace(key, label="") if key.key in ("question_mark", "i") else key for key in keys]
        return [*ours, *keys]

    @property
    def _duel_is_next(self) -> bool:
        return not self.frame.in_duel and bool(self.frame.night.player(PLAYER).credits)

    def prompt(self) -> Sequence[Span]:
        frame = self.frame
        if frame.night.ended:
            closing = closing_words(self.terms, frame)
            return [(self._fine, "text"), (closing.text, ink_of(closing))]
        if frame.offer:
            return self.fan.prompt()
        if frame.night.between and self.has_log and (usual := super().prompt()):
            return [usual[0], (self._fine, "text"), (self._pay, "good bold"), *usual[1:]]
        spans: list[Span] = []
        for key in self.board.game_keys() if frame.foreseen and not self.board.dialog_keys() else ():
            if key.button and key.move and (made := frame.foreseen.get(key.move)):
                spans += [(f"{key.label} → ", "text"), (f"{made.words}  ", worth_ink(made.worth))]
        return [("▸ ", "accent bold"), *spans] if spans else super().prompt()

    # What each frame brings.

    def timing(self, frame: Frame) -> Timing:
        assert isinstance(frame, VisitFrame)
        before, night, timing = self.frame.night, frame.night, super().timing(frame)
        if frame.in_duel and night.settled:
            timing = replace(timing, moments=[])
        elif night.ended:
            # Who won the night is not what an open table is about.
            timing = replace(timing, moments=[moment for moment in timing.moments if moment.hurts])
        if self.table_menu.ending:
            timing = Timing()
        if isinstance(frame.event, VisitNews) and isinstance(self.board, CardBoard):
            own = news.timing_of(frame, self.board)
            timing = replace(own, moments=[*own.moments, *timing.moments])
        more = [
            Moment("Trophy!", f"{goal.trophy}: {goal.words}.", "accent", "You", pours=goal.pays)
            for goal in self.goals.newly_met(before, night)
        ]
        if frame.in_duel and night.ended and not before.ended:
            more.append(news.duel_ending(self.terms, night))
        return replace(timing, before=GRUDGE_PAUSE, moments=[*timing.moments, *more]) if more else timing

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        night, asking = frame.night, bool(self.board.dialog_keys())
        if asking and not (self.frame.hinted or night.brawling):
            # A speech takes the place of the prompt, which explains the board's own question.
            self.speech = None
        if frame is not before:
            self._hear(frame)
        super().frame_changed(before, frame)
        if self.model.question is None or night.brawling or asking:
            return
        if frame.question != before.question:
            self._advised = None
            has_news = self._to_say and isinstance(before.event, VisitNews)
            if self.frame.hinted and not (night.between or has_news):
                ask_coach(self.board, self._give_advice, partial(coach.advise, self.frame))
                return
        if night.grudge:
            title, words = quarrel_words(night, fit=fit)
            words += f" {furniture_words(self.terms)}"
            self.speak(self._fine + title, words)
            self._to_say = None
        elif not (self.speech or self.frame.offer) and (speech := self._next_speech()):
            self.speak(*speech)

    def _hear(self, frame: Frame) -> None:
        """News that a skip or a table without animation would hide is also said in words."""
        if not frame.night.settled:
            self._fine = self._pay = ""
        if isinstance(frame.event, CharmsPaid):
            self._pay = f"Charms add {frame.event.payments[-1].total:,}. "
        match event := frame.event:
            case Fined():
                self._fine = f"{event.tell(frame.view.voice)} "
                self._to_say = self._to_say or ("Fined", self._fine)
            case Risked(caught=True) | Risked(excused=True):
                self._to_say = "Caught!" if event.caught else "A near thing", event.tell(frame.view.voice)
            case Accused(rightly=rightly):
                self._to_say = "Cheat!" if rightly else "You are wrong", event.tell(frame.view.voice)
            case CharmsPaid() if lesson := self._barkeep.about_charms():
                self._to_say = BARKEEP, f"{event.tell(frame.view.voice)} {lesson}"

    def _next_speech(self) -> tuple[str, str] | None:
        speech, self._to_say = self._to_say, None
        if not speech and (word := self._barkeep.next_word(self.frame)):
            return BARKEEP, word
        return speech

    def _give_advice(self, advice: Advice) -> None:
        frame, order, self._advised = self.frame, advice.do.rstrip("."), advice.best
        match advice.best:
            case TakeOption(place):
                self.fan.choose(place)
                order = self.fan.offer.options[place].label
            case UseTrick():
                order += f" ({TRICKS_KEY})"
            case Accuse():
                order = f"Accuse {self.table_menu.champion} ({ACCUSE_KEY})"
            case move:
                self.board.take_advice(move)
                if frame.foreseen:
                    order = next(
                        (key.label for key in self.board.game_keys() if key.button and key.move == move), order
                    )
        left = "" if frame.hints_left is None else f" ({frame.hints_left} left)"
        self.speak(f"Coach{left}: {order}.", advice.why)
