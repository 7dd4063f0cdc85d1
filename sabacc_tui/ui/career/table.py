"""The table during a visit: the race with the champion, the side goals, and the way out."""

from collections.abc import Iterator, Sequence

from sabacc_tui.career.cantina import Goal
from sabacc_tui.career.cheating import TakeOption
from sabacc_tui.career.frames import VisitFrame
from sabacc_tui.career.progress import furniture_at
from sabacc_tui.career.terms import Terms
from sabacc_tui.career.visit import PLAYER, counts_of
from sabacc_tui.catalog import GAMES
from sabacc_tui.table.frames import EndNight, Frame, NightView
from sabacc_tui.table.host import FrameSource
from sabacc_tui.text import counted
from sabacc_tui.ui.base import Item, app_of
from sabacc_tui.ui.career.page import Ways
from sabacc_tui.ui.paint.canvas import Span
from sabacc_tui.ui.play.menu import TableMenu
from sabacc_tui.ui.play.model import TableModel
from sabacc_tui.ui.play.screen import GRUDGE_PAUSE, TableScreen
from sabacc_tui.ui.play.timing import Moment, Timing
from sabacc_tui.ui.play.trouble import quarrel_words
from sabacc_tui.ui.widgets.keys import Key

# For "marker". Only the brawl uses it, where the goals are out of sight.
GOALS_KEY = "m"


class Stakes:
    """What this visit is being played for, judged from what the screen has shown."""

    def __init__(self, ways: Ways, terms: Terms) -> None:
        visit = ways.keeper.career.visit
        self.house, self.takings = terms.cantina, visit.takings if visit else None
        self._met_before = terms.run.goals_met(self.house.key)

    def met(self, night: NightView) -> list[Goal]:
        counts, over = counts_of(night.player(PLAYER), self.takings), bool(self.takings and night.ended)
        return [goal for goal in self.house.goals if goal.trophy in self._met_before or goal.is_met(counts, over)]

    def in_words(self, night: NightView) -> str:
        counts, met = counts_of(night.player(PLAYER), self.takings), self.met(night)
        lines = [f"Beat {self.house.champion.name} in the duel.\n"]
        for goal in self.house.goals:
            so_far = f" ({counts.get(goal.tally, 0):,} so far)" if goal.least > 1 or goal.most is not None else ""
            pay = f", +{goal.pays:,}" if goal.pays else ""
            lines.append(f"● {goal.words}: done" if goal in met else f"○ {goal.words}{so_far}{pay}")
        return "\n".join(lines).strip()

    def moments(self, before: NightView, night: NightView) -> Iterator[Moment]:
        for goal in self.met(night):
            if goal not in self.met(before):
                yield Moment("Trophy!", f"{goal.trophy}: {goal.words}.", "accent", "You", "", pours=goal.pays)


class VisitMenu(TableMenu):
    def __init__(self, model: TableModel, ways: Ways, stakes: Stakes) -> None:
        super().__init__(model)
        self.ways, self.stakes = ways, stakes

    def show(self) -> None:
        frame, items = self.model.frame, self.usual_items()
        items.insert(1, Item("Marker and side goals", self.show_goals))
        items += [
            Item("Challenge", self.ask_to_end, refusal=frame.refusal(EndNight())),
            Item("Save and leave the table", self.app.go_home),
            Item("Save and quit", self.app.exit),
        ]
        self.app.ask(frame.night.name, "", items)

    def show_goals(self) -> None:
        self.app.ask(self.stakes.house.name, self.stakes.in_words(self.model.frame.night))

    def ask_to_end(self) -> None:
        self.end_night()

    def close_night(self) -> None:
        self.ending = False
        self.ways.open()


class VisitScreen(TableScreen):
    def __init__(self, ways: Ways, terms: Terms, source: FrameSource, resumed: bool) -> None:
        super().__init__(source, resumed)
        self.stakes, house = Stakes(ways, terms), terms.cantina
        self.table_menu: VisitMenu = VisitMenu(self.model, ways, self.stakes)
        # A cantina teaches until its champion has once been beaten.
        self._tips = () if house.key in ways.keeper.career.shelf.backs else house.tips
        self._taught = self.model.frame.night.hands if resumed else -1

    @property
    def has_aside(self) -> bool:
        """Whether there is room for the aside. A brawl needs every row, and so does a phone while somebody speaks."""
        return not (self.model.frame.night.brawling or (self.speech and app_of(self).narrow))

    def _progress(self) -> str:
        night = self.model.frame.night
        if not night.length or night.between:
            return ""
        left, bout = night.length - night.hands, GAMES[night.game].bout
        return f"last {bout}" if left == 1 else f"{counted(left, bout)} left"

    def aside(self) -> list[Span]:
        return [(self._progress(), "muted")]

    def badges(self) -> list[Span]:
        goals, met = self.stakes.house.goals, self.stakes.met(self.model.frame.night)
        pips = [("●", "good") if goal in met else ("○", "muted") for goal in goals]
        if app_of(self).narrow:
            return pips
        spans = [(GOALS_KEY, "accent bold"), (" goals ", "muted"), *pips] if goals else []
        return [*self.aside(), ("  ", "text"), *spans] if self.large else spans

    def leaving_key(self) -> Key:
        return Key("q", "challenge", self.table_menu.ask_to_end, self.model.frame.refusal(EndNight()))

    def offered(self) -> list[Key]:
        frame = self.model.frame
        if isinstance(frame, VisitFrame) and frame.offer:
            options = zip("asdfgjk", enumerate(frame.offer.options), strict=False)
            return [self.board.move_key(key, option.label, TakeOption(place)) for key, (place, option) in options]
        keys = super().offered()
        if self.board.dialog_keys() or self.model.frame.night.brawling:
            return keys
        return [*keys, Key(GOALS_KEY, "", self.table_menu.show_goals)]

    def prompt(self) -> Sequence[Span]:
        return [("The visit is over.", "accent bold")] if self.model.frame.night.ended else super().prompt()

    async def _prepare_for(self, frame: Frame) -> Timing:
        before = self.model.frame.night
        timing = await super()._prepare_for(frame)
        if frame.night.ended and not before.ended:
            # Who won the night is not what a visit is about.
            timing = timing._replace(moments=[moment for moment in timing.moments if moment.hurts])
        if trophies := list(self.stakes.moments(before, frame.night)):
            return timing._replace(before=GRUDGE_PAUSE, moments=[*timing.moments, *trophies])
        return timing

    def frame_changed(self, before: Frame, frame: Frame) -> None:
        super().frame_changed(before, frame)
        night = frame.night
        if night.grudge and self.speech and self.model.question is not None:
            title, words = quarrel_words(night, False)
            self.speak(title, f"{words} If you lose, the furniture is {furniture_at(self.stakes.house):,} more.")
        asked = frame.question and not (night.between or night.brawling)
        if asked and self._taught < night.hands < len(self._tips) and not self.speech:
            self._taught = night.hands
            self.speak("A word from the barkeep", self._tips[night.hands])
