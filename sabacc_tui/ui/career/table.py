"""The table during a visit: the open table and the duel, with tricks, accusing, the coach and the side goals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from sabacc_tui.career import coach
from sabacc_tui.career.cantina import Goal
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
from sabacc_tui.career.frames import HeldTrick, VisitFrame
from sabacc_tui.career.progress import furniture_at
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.tricks import COOLING, FINE, PICKS, SECOND_DEAL, SLANDER, SLANDER_FINE
from sabacc_tui.career.visit import PLAYER, SWING, Visit, counts_of, is_one_bout
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.between import quarrel_words
from sabacc_tui.engine.coach import Advice
from sabacc_tui.engine.steps import Move
from sabacc_tui.table.frames import EndNight, Frame, NightView
from sabacc_tui.table.host import FrameSource
from sabacc_tui.text import counted, listed
from sabacc_tui.ui.base import Item, app_of, nothing
from sabacc_tui.ui.cardkit.board import CardBoard
from sabacc_tui.ui.career import news
from sabacc_tui.ui.career.bar import ACCUSE_KEY, GOALS_KEY, TRICKS_KEY, VisitBar
from sabacc_tui.ui.career.entrance import duel_antes, duel_rules, tell_words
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

BARKEEP = "A word from the barkeep"


class Goals:
    """The visit's side goals, judged from what the screen has shown."""

    def __init__(self, terms: Terms, visit: Visit) -> None:
        self.goals, self.takings = terms.cantina.goals, visit.takings
        self._met_before = terms.run.goals_met(terms.cantina.key)

    def met(self, night: NightView) -> list[Goal]:
        counts, over = counts_of(night.player(PLAYER), self.takings), bool(self.takings and night.ended)
        return [goal for goal in self.goals if goal.trophy in self._met_before or goal.is_met(counts, over)]

    def lines(self, night: NightView) -> Iterator[str]:
        counts, met = counts_of(night.player(PLAYER), self.takings), self.met(night)
        for goal in self.goals:
            so_far = f" ({counts.get(goal.tally, 0):,} so far)" if goal.least > 1 or goal.most is not None else ""
            pay = f", +{goal.pays:,}" if goal.pays else ""
            yield f"● {goal.words}: done" if goal in met else f"○ {goal.words}{so_far}{pay}"

    def moments(self, before: NightView, night: NightView) -> Iterator[Moment]:
        for goal in self.met(night):
            if goal not in self.met(before):
                yield Moment("Trophy!", f"{goal.trophy}: {goal.words}.", "accent", "You", pours=goal.pays)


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
        cantina, prize = self.terms.cantina, "ship" if self.terms.is_final else "marker"
        lines = [f"Beat {self.champion} in the duel to win the {prize}. {duel_rules(cantina)}\n"]
        if cantina.twist:
            lines.append("{}: {}\n".format(*cantina.twist))
        self.app.ask(cantina.name, "\n".join([*lines, *self.goals.lines(self.frame.night)]).strip())

    def show_tricks(self, advised: Move | None = None) -> None:
        frame, stir, items = self.frame, self.terms.stir, []
        alibi = f" You have {counted(frame.alibis, 'alibi')}." if frame.alibis else ""
        pay = f"pay {frame.fine:,} and " if frame.fine else ""
        lines = [f"If caught, you {pay}lose that trick for this visit.{alibi}\n"]
        lines += [f"{held.trick.name} (+{stir(held.trick)} suspicion): {self._about(held)}" for held in frame.tricks]
        lines.append(f"\nA hand with no trick takes {COOLING} off suspicion.")
        for held in frame.tricks:
            if not held.refusal:
                name, move = held.trick.name, UseTrick(held.trick.key)
                label = f"Call off the {name}" if held.armed else f"{name}: {frame.suspicion}% caught"
                items.append(Item(label, partial(self.model.play, move), current=move == advised))
        self.app.ask("Your tricks", "\n".join(lines), [*items, Item("Back to the table", nothing)])

    def _about(self, held: HeldTrick) -> str:
        if held.cards and held.usable:
            return f"{listed(card.title for card in held.cards)}. {held.refusal or ''}".strip()
        if held.trick is SECOND_DEAL and not held.refusal:
            return f"Your next card or die is your pick of {PICKS + self.terms.extra_picks}."
        return held.refusal or held.trick.about

    def ask_to_accuse(self) -> None:
        frame, name, trick = self.frame, self.champion, self.terms.champions_trick
        assert trick
        seen = f"In this hand, {name} {listed(frame.gestures)}." if frame.gestures else "You have seen nothing odd."
        paid = "" if is_one_bout(self.terms.cantina) else f"you are paid {FINE * frame.view.setup.ante:,} and "
        pay = f"you pay {SLANDER_FINE * frame.view.setup.ante:,} and " if paid else ""
        words = (
            f"{seen} {tell_words(self.terms)}\n\n"
            f"If {name} has used the {trick.name} in this hand, {paid}the cheating stops. "
            f"If not, {pay}your suspicion rises by {SLANDER}. You can accuse only once."
        )
        accuse = Item(f"Accuse {name}", partial(self.model.play, Accuse()))
        self.app.ask(f"Accuse {name}?", words, [Item("Say nothing", nothing), accuse])

    @property
    def antes_now(self) -> str:
        """The duel's stacks, if the player were to challenge now."""
        me = self.frame.night.player(PLAYER)
        if self.frame.in_duel or is_one_bout(self.terms.cantina):
            return ""
        return "{} antes v {}".format(*duel_antes(self.terms, me.bought, me.credits))

    def ask_to_end(self) -> None:
        night, suspicion = self.frame.night, self.frame.suspicion
        left = counted(night.length - night.hands, f"more {GAMES[night.game].bout}")
        words = f"You leave the open table with {night.player(PLAYER).credits:,}, and pass up {left}."
        if antes := self.antes_now:
            words += f" The duel would be {antes}. Each tenth of the buy-in that you win or lose here is an ante"
            words += f", up to {SWING}."
        if suspicion:
            words += f" Suspicion of {suspicion}% follows you into the duel."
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
        # A cantina teaches until its champion has once been beaten.
        self._tips = () if career.visit.takings or terms.cantina.key in career.shelf.backs else terms.cantina.tips
        self._taught = self.frame.night.hands if resumed else -1
        self._lessons = _lessons(terms, career.visit)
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
        return replace(key, detail=self.table_menu.antes_now)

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
        frame, champion, me = self.frame, self.table_menu.champion, self.frame.night.player(PLAYER)
        if frame.night.ended:
            fine = self._fine, "text"
            if self._duel_is_next:
                return [fine, (f"The open table breaks up, and you have {me.credits:,}.", "accent bold")]
            if me.credits:
                return [fine, (f"You have beaten {champion}!", "good bold")]
            lost = f"{champion} wins the duel." if frame.in_duel else "You are cleaned out: no duel."
            return [fine, (lost, "bad bold")]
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
        more = list(self.goals.moments(before, night))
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
            words += f" If you lose, the furniture is {furniture_at(self.terms.cantina):,} more."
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
            case CharmsPaid() if lesson := self._lessons.pop("charms", ""):
                self._to_say = BARKEEP, f"{event.tell(frame.view.voice)} {lesson}"

    def _next_speech(self) -> tuple[str, str] | None:
        frame, night = self.frame, self.frame.night
        speech, self._to_say = self._to_say, None
        if speech or night.between:
            return speech
        if self._taught < night.hands < len(self._tips):
            self._taught = night.hands
            return BARKEEP, self._tips[night.hands]
        due = {
            "stacks": bool(night.cap),
            "accusing": bool(frame.gestures) and not frame.accusing_refusal,
            "tricks": any(not held.refusal for held in frame.tricks),
        }
        if topic := next((topic for topic in self._lessons if due.get(topic)), None):
            return BARKEEP, self._lessons.pop(topic)
        return None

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


def _lessons(terms: Terms, visit: Visit) -> dict[str, str]:
    """What a first run has yet to teach, by topic."""
    run, cheating, champion = terms.run, visit.cheating, terms.cantina.champion.name
    earlier = [dealing.words for dealing in run.dealings if dealing.after < len(run.stops)]
    known = {
        "stacks": visit.save.night.hands or any(stop.duel_hands for stop in run.stops),
        "tricks": cheating.rolls or any(stop.tricks for stop in run.stops),
        "accusing": cheating.accused or any(stop.cheated for stop in run.stops),
        "charms": cheating.house_paid
        or any(words.endswith(charm.name) for words in earlier for charm in terms.charms if charm.pays),
    }
    how = "Arm it, then draw or roll." if SECOND_DEAL in terms.tricks else "Use it before you move."
    lessons = {
        "stacks": "The bar has both whole stacks as the hand began. A seat shows only what is dealt in, and at risk.",
        "tricks": f"Press {TRICKS_KEY} or tap the meter for your trick. {how} The meter is your risk of being caught.",
        "accusing": f"That may be a habit, or {champion}'s tell for cheating. You can accuse once, with {ACCUSE_KEY}.",
        "charms": "Charms work by themselves, and add up.",
    }
    return {topic: words for topic, words in lessons.items() if run.first and not known[topic]}
