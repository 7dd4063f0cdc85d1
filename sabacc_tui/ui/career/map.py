"""The career's home: the map, and what the chosen cantina asks and offers."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.career import run as rules
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.visit import rivals_at
from sabacc_tui.catalog import GAMES
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.text import counted, listed
from sabacc_tui.ui.base import Item, app_of, nothing
from sabacc_tui.ui.career.chart import draw_chart
from sabacc_tui.ui.career.help import help_pages
from sabacc_tui.ui.career.page import CareerPage, Ways
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, span_width
from sabacc_tui.ui.widgets.form import TextBox
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.painted import Drawing


class CareerMap(CareerPage):
    DEFAULT_CSS = "CareerMap Drawing { max-width: 170; }"

    def __init__(self, ways: Ways) -> None:
        super().__init__(ways)
        affordable = rules.open_to(self.run, self.road)
        self.cursor = self.road.index(affordable[-1]) if affordable else rules.furthest(self.run, self.road)
        self.loan = rules.loan_offered(self.run, self.road)

    @property
    def chosen(self) -> Cantina:
        return self.road[self.cursor]

    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def offered(self) -> list[Key]:
        return [
            Key("left", "choose", partial(self._choose, self.cursor - 1)),
            Key("right", "choose", partial(self._choose, self.cursor + 1)),
            Key("up", "", partial(self._choose, self.cursor - 1)),
            Key("down", "", partial(self._choose, self.cursor + 1)),
            self._main_key(),
            Key("l", f"Learn {GAMES[self.chosen.games[0]].short}", self._learn, button=True),
            Key("t", "trophies", self.ways.show_shelf),
            Key("question_mark", "help", self._show_help),
            Key("escape", "menu", self._show_menu),
        ]

    def thumb_keys(self) -> list[Key]:
        return [self._main_key(), Key("l", "Learn", self._learn), Key("escape", "Menu", self._show_menu)]

    def _main_key(self) -> Key:
        if self.loan:
            return Key("enter", "See the loan shark", self._offer_loan, button=True, answers=True)
        stack = self.chosen.stack_for(self.run.bankroll - self.run.debt)
        sit, refusal = partial(self.ways.sit_down, self.chosen), rules.refusal(self.run, self.road, self.chosen)
        return Key("enter", f"Sit down for {stack:,}", sit, refusal, button=True, answers=True)

    def _choose(self, place: int) -> None:
        self.cursor = max(min(place, len(self.road) - 1), 0)

    def _tap(self, place: int) -> None:
        self.press(Key("", "", partial(self._choose, place)))

    def _learn(self) -> None:
        app_of(self).learn(self.chosen.games[0], alone=True)

    def _show_help(self) -> None:
        self.app.push_screen(Help(help_pages(self.road, self.chosen)))

    def _show_menu(self) -> None:
        app = app_of(self)
        items = [
            Item("Back to the map", nothing),
            Item("Trophies and card backs", self.ways.show_shelf),
            Item("How a career works", self._show_help),
            Item(f"Your name: {fit(app.settings.name or NAMELESS, 20)}", self._ask_name),
            Item("Retire from this run", self._ask_to_retire, refusal=None if self.run.stops else "It hasn't begun."),
            Item("Main menu", app.go_home),
            Item("Save and quit", app.exit),
        ]
        app.ask("Career", "", items)

    def _ask_name(self) -> None:
        app = app_of(self)
        line = TextBox(app.settings.name)
        items = [Item("Done", lambda: app.change_settings(name=line.words)), Item("Cancel", nothing)]
        app.ask("What should the tables call you?", "", items, line)

    def _ask_to_retire(self) -> None:
        words = "This run ends for good. Your trophies and card backs stay, and you can start another."
        app_of(self).ask("Retire?", words, [Item("Play on", nothing), Item("Retire", self.ways.retire)])

    def _offer_loan(self) -> None:
        visits = min(rules.LOAN_VISITS, rules.visits_left(self.run, self.road))
        words = (
            f"You can't afford any table. Something large slides into your booth.\n\n“{self.loan:,} now. "
            f"{rules.owed_for(self.loan):,} back after {counted(visits, 'visit')}. I lend once, and I always collect.”"
            "\n\nIf you can't pay then, the run is over."
        )
        items = [Item(f"Borrow {self.loan:,}", self.ways.borrow), Item("Retire instead", self._ask_to_retire)]
        app_of(self).ask("The loan shark", words, items)

    def _draw(self, canvas: Canvas) -> None:
        narrow, large = canvas.width < 80, canvas.width >= 116 and canvas.height >= 37
        details, buttons, advice = (11, 3, 1) if large else (8, 1, 1)
        if narrow:
            details, buttons, advice = 11, 0, 2
        chart = canvas.height - 1 - advice - details - buttons
        self._draw_status(canvas.window(0, 0, canvas.width, 1))
        draw_chart(canvas.window(0, 1, canvas.width, chart), self.road, self.run, self.cursor, self._tap)
        line = canvas.window(0, chart + 1, canvas.width, advice)
        line.fill("panel")
        line.window(1, 0, line.width - 2, advice).flow(0, *self._advice())
        box = canvas.window(0, chart + 1 + advice, canvas.width, details)
        if narrow:
            self._draw_for_phone(box.window(1, 0, box.width - 2, details))
        else:
            self._draw_cantina(box.frame(self.chosen.name), large)
            row = canvas.window(0, canvas.height - buttons, canvas.width, buttons)
            x = draw_buttons(row, [key for key in self.offered() if key.button], self.press)
            if not (self.run.stops or self.career.shelf.runs or self.chosen.games[0] in app_of(self).settings.lessons):
                row.put(x, buttons // 2, "◂ New to it? A short lesson.", "muted")

    def _draw_status(self, canvas: Canvas) -> None:
        run, left = self.run, rules.visits_left(self.run, self.road)
        canvas.fill("panel")
        title = [("Career   ", "text bold")] if canvas.width >= 80 else []
        x = canvas.write(1, 0, ("◆ ", "accent"), *title, (f"{run.bankroll:,}", "accent bold"), (" credits", "muted"))
        visits = [(f"   {left}", "text bold"), (f" visit{'' if left == 1 else 's'} left", "muted")]
        x = canvas.write(x, 0, *visits)
        markers = [("★", "accent") if one.key in run.markers else ("·", "muted") for one in self.road[:-1]]
        label = [("Markers ", "muted")] if canvas.width >= 80 else []
        if x + span_width([*label, *markers]) + 2 < canvas.width:
            canvas.right(canvas.width - 1, 0, *label, *markers)

    def _advice(self) -> list[Span]:
        """The one thing that matters most now."""
        run, road = self.run, self.road
        needed, left = rules.markers_needed(run, road), rules.visits_left(run, road)
        ahead, debt = road[rules.furthest(run, road)], (rules.debt_words(run), "bad bold")
        if self.loan:
            return [("You can't afford any table.", "bad bold"), (" There is one who lends.", "text")]
        if self.cursor > rules.furthest(run, road):
            return [("Locked. ", "accent bold"), (rules.refusal(run, road, self.chosen) or "", "text")]
        if not run.stops:
            words = f"Beat {counted(needed, 'champion')} in {counted(left, 'visit')}, then play for a ship."
            return [(words, "text bold"), (" It starts here.", "muted")]
        if needed > left:
            return [
                ("Too few visits are left to reach the ship. ", "bad"),
                debt if run.debt else ("Play for trophies.", "text"),
            ]
        if run.bankroll < ahead.buy_in:
            return [
                (f"{ahead.name} takes {ahead.buy_in:,} to sit: win {ahead.buy_in - run.bankroll:,} more. ", "text"),
                debt,
            ]
        if not needed:
            return [("You have your seat at the championship. ", "good bold"), debt]
        spare = counted(left - needed, "visit") if left > needed else "no visit"
        return [(f"{counted(needed, 'marker')} to go, with {spare} to spare. ", "text"), debt]

    def _facts(self) -> list[Span]:
        chosen = self.chosen
        buy_in = f"{chosen.buy_in:,}" + (f" to {chosen.most_buy_in:,}" if chosen.most_buy_in > chosen.buy_in else "")
        return [(chosen.playing, "text bold"), (" · buy-in ", "muted"), (buy_in, "accent bold")]

    def _company(self) -> str:
        here = [rival.name for rival in rivals_at(self.chosen, self.run)[1:]]
        away = [regular.name for regular in self.chosen.regulars if regular.name not in here]
        company = f"with {listed(here)}" if here else "just the two of you"
        return f"{company}, {listed(away)} away" if away else company

    def _draw_cantina(self, canvas: Canvas, large: bool) -> None:
        canvas.put(0, 0, fit(self.chosen.about, canvas.width))
        canvas.window(0, 1, canvas.width, 1).flow(0, *self._facts(), (f" · {self._company()}", "muted"))
        goals = 50 if large else 38
        below = canvas.window(0, 3 if large else 2, canvas.width - goals - 2, 6)
        if large:
            face = below.window(0, 0, 2 * portraits.WIDTH, 6)
            portraits.draw_reaction(face, self.chosen.champion.name, portraits.Mood.CALM, 0)
            words = below.window(16, 1, below.width - 16, 5)
            self._draw_champion(words)
            words.window(0, 3, words.width, 2).flow(0, (f"“{self.chosen.champion.greets}”", "shift"))
        else:
            self._draw_small_champion(below.window(0, 1, below.width, 3))
        side = canvas.window(canvas.width - goals, 4 if large else 2, goals, 4)
        if self.chosen.goals:
            side.write(0, 0, ("Side goals ", "muted"), ("─" * goals, "line"))
        self._draw_goals(side.window(0, 1, goals, 3))

    def _draw_for_phone(self, canvas: Canvas) -> None:
        canvas.right(canvas.width, 0, (self.chosen.place, "muted"))
        canvas.put(0, 0, self.chosen.name, "accent bold")
        canvas.window(0, 1, canvas.width, 2).flow(0, (self.chosen.about, "text"))
        canvas.window(0, 3, canvas.width, 2).flow(0, *self._facts())
        self._draw_small_champion(canvas.window(0, 5, canvas.width, 3))
        self._draw_goals(canvas.window(0, 8, canvas.width, 3))

    def _draw_small_champion(self, canvas: Canvas) -> None:
        portraits.draw_portrait(canvas.window(0, 0, portraits.WIDTH, 3), self.chosen.champion.name)
        self._draw_champion(canvas.window(portraits.WIDTH + 1, 0, canvas.width - portraits.WIDTH - 1, 3))

    def _draw_champion(self, canvas: Canvas) -> None:
        chosen, champion = self.chosen, rivals_at(self.chosen, self.run)[0]
        shaken = ", shaken" if champion.name in self.run.licking_wounds(chosen) else ""
        canvas.write(0, 0, (champion.name, "text bold"), (f"{shaken or ', champion'}: {champion.level}", "muted"))
        if chosen == self.road[-1]:
            prize = ("Finish first, and the ship is yours.", "accent")
        elif chosen.key in self.run.markers:
            prize = ("★ You hold the marker.", "good")
        else:
            purse = f" and {chosen.purse:,} credits" if chosen.purse else ""
            prize = (f"Finish ahead to win the marker{purse}.", "accent")
        canvas.window(0, 1, canvas.width, 2).flow(0, prize)

    def _draw_goals(self, canvas: Canvas) -> None:
        met = self.run.goals_met(self.chosen)
        for y, goal in enumerate(self.chosen.goals):
            done = goal.trophy in met
            pay = ("done", "good") if done else (f"+{goal.pays:,}" if goal.pays else "", "accent")
            end = canvas.right(canvas.width, y, pay)
            x = canvas.write(0, y, ("● " if done else "○ ", "good" if done else "muted"))
            x = canvas.put(x, y, fit(goal.words, end - x - 1), "muted" if done else "text")
            if canvas.width > 48 and x + len(goal.trophy) + 3 < end:
                canvas.put(x, y, f": {goal.trophy}", "muted")
