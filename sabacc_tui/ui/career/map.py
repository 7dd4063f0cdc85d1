"""The career's home: the route, and what this leg's cantinas ask and offer."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult

from sabacc_tui.career import fence, progress, route
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.terms import Terms
from sabacc_tui.catalog import GAMES
from sabacc_tui.description.career.help import game_of, help_pages
from sabacc_tui.description.career.route import (
    A_VISIT,
    ANOTHER_RUN,
    RETIRING,
    THE_FINAL,
    advice,
    champion_words,
    duel_stakes,
    loan_words,
)
from sabacc_tui.description.career.wares import fit_of_build
from sabacc_tui.description.table import Tone
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.ui.base import Item, app_of, nothing
from sabacc_tui.ui.cardkit.inks import INKS, ink_of
from sabacc_tui.ui.career import wares
from sabacc_tui.ui.career.chart import draw_chart
from sabacc_tui.ui.career.page import CareerPage, Ways
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Action, Canvas, Span, fit, wrap
from sabacc_tui.ui.widgets.form import TextBox
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Drawing


class CareerMap(CareerPage):
    DEFAULT_CSS = "CareerMap Drawing { max-width: 170; }"

    def __init__(self, ways: Ways) -> None:
        super().__init__(ways)
        self.offers = route.offers(self.run, self.content)
        self.chosen = next((one for one in self.offers if not self._refusal(one)), self.offers[0])
        self.loan = progress.loan_offered(self.run, self.content)

    def _refusal(self, cantina: Cantina) -> str | None:
        return progress.refusal(self.run, self.content, cantina)

    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def _fence_keys(self) -> list[Key]:
        return [Key("f", "Fence", self.ways.show_fence, button=True)] if fence.is_open(self.run) else []

    def offered(self) -> list[Key]:
        label = "choose" if len(self.offers) > 1 else ""
        return [
            Key("left", label, partial(self._choose, 0)),
            Key("right", label, partial(self._choose, -1)),
            self._main_key(),
            *self._fence_keys(),
            Key("l", f"Learn {GAMES[self.chosen.games[0]].short}", self._learn, button=True),
            Key("t", "shelf", self.ways.show_shelf),
            Key("question_mark", "help", self._show_help),
            Key("escape", "menu", self._show_menu),
        ]

    def thumb_keys(self) -> list[Key]:
        learn, menu = Key("l", "Learn", self._learn), Key("escape", "Menu", self._show_menu)
        return [self._main_key(), *self._fence_keys(), learn, menu]

    def _main_key(self) -> Key:
        if self.loan:
            return Key("enter", "See the shark", self._offer_loan, button=True, answers=True)
        sit: Action = partial(self.ways.sit_down, self.chosen)
        if self.run.first and not (self.run.begun or app_of(self).settings.name):
            sit = partial(self._ask_name, "Sit down", sit)
        _, stack = progress.buy_in(self.run, self.content, self.chosen)
        return Key("enter", f"Sit down for {stack:,}", sit, self._refusal(self.chosen), button=True, answers=True)

    def _choose(self, place: int) -> None:
        self.chosen = self.offers[place]

    def _learn(self) -> None:
        app_of(self).learn(self.chosen.games[0], alone=True)

    def _show_help(self) -> None:
        self.app.push_screen(Help(help_pages(self.run, self.chosen)))

    def _show_menu(self) -> None:
        app = app_of(self)
        retire = Item("Retire from this run", self._ask_to_retire)
        items = [
            Item("Back to the route", nothing),
            Item("Your shelf", self.ways.show_shelf),
            Item("How a career works", self._show_help),
            Item(f"Your name: {fit(app.settings.name or NAMELESS, 20)}", partial(self._ask_name, "Done", nothing)),
            retire if self.run.begun or self.run.daily else Item(ANOTHER_RUN, self.ways.show_new_run),
            Item("Main menu", app.go_home),
            Item("Save and quit", app.exit),
        ]
        app.ask("Career", "", items)

    def _ask_name(self, verb: str, then: Action) -> None:
        app = app_of(self)
        line = TextBox(app.settings.name)

        def done() -> None:
            app.change_settings(name=line.words)
            then()

        app.ask("What should the tables call you?", "", [Item(verb, done), Item("Cancel", nothing)], line)

    def _ask_to_retire(self) -> None:
        app_of(self).ask("Retire?", RETIRING, [Item("Play on", nothing), Item("Retire", self.ways.retire)])

    def _offer_loan(self) -> None:
        borrow = Item(f"Borrow {self.loan:,}", partial(self.ways.change, progress.borrow))
        app_of(self).ask("The loan shark", loan_words(self.run, self.loan), [borrow, Item("Not yet", nothing)])

    def _draw(self, canvas: Canvas) -> None:
        narrow, large = canvas.width < 80, canvas.width >= 116 and canvas.height >= 37
        told, cards, slots, buttons = (1, 17, 3, 3) if large else (1, 13, 1, 1)
        if narrow:
            told, cards, slots, buttons = 2, 13, 2, 0
        if not fence.is_open(self.run):
            slots = 0
        y = canvas.height - told - cards - slots - buttons
        self.draw_status(canvas.window(0, 0, canvas.width, 1))
        choose = partial(self.tap, self._choose)
        draw_chart(canvas.window(0, 1, canvas.width, y - 1), self.run, self.content, self.offers, self.chosen, choose)
        canvas.window(0, y, canvas.width, told).fill("panel")
        spans = [(phrase.text, ink_of(phrase)) for phrase in advice(self.run, self.content)]
        canvas.window(1, y, canvas.width - 2, told).flow(0, *spans)
        self._draw_offers(canvas.window(0, y + told, canvas.width, cards), narrow)
        row, room = canvas.window(0, y + told + cards, canvas.width, slots), self.run.as_played_by.slots
        wares.draw_slots(row, self.owned, room, lambda ware: self.say(ware.about), at=self.chosen)
        if buttons:
            row = canvas.window(0, canvas.height - buttons, canvas.width, buttons)
            x = self.draw_buttons(row)
            if self.run.first and not (self.run.stops or self.chosen.games[0] in app_of(self).settings.lessons):
                row.put(x, buttons // 2, "◂ New to it? A short lesson.", "muted")

    def _draw_offers(self, canvas: Canvas, narrow: bool) -> None:
        """On a phone the cards are short, and the chosen one's details are under them."""
        width = canvas.width // (len(self.offers) if narrow else route.OFFERS)
        for place, cantina in enumerate(self.offers):
            card = canvas.window(place * width, 0, width, 4 if narrow else canvas.height)
            chosen = cantina == self.chosen
            inside = card.frame("", *(("accent", HEAVY) if chosen else ("line", LIGHT)))
            title = fit(f"▸{cantina.name}" if chosen else f" {cantina.name}", width - 3)
            card.put(1, 0, f"{title} ", "accent bold" if chosen else "text")
            card.on_click(partial(self.tap, self._choose, place), height=card.height)
            self._draw_terms(inside if inside.width > 20 else card.window(1, 1, width - 2, 2), cantina)
            stakes = duel_stakes(self.run, self.content, cantina, small=width < 30)
            card.right(width - 1, card.height - 1, (f" {stakes} ", "muted"))
            if not narrow:
                self._draw_details(inside.window(0, 2, inside.width, inside.height - 2), cantina)
        if narrow:
            self._draw_details(canvas.window(1, 4, canvas.width - 2, canvas.height - 4), self.chosen)
        elif len(self.offers) == 1:
            inside, y = canvas.window(width, 0, width, canvas.height).frame("How it goes", title_ink="muted"), 0
            for words in THE_FINAL if progress.is_final(self.content, self.chosen) else A_VISIT:
                y = inside.paragraph(y, words, "muted") + 1

    def _draw_terms(self, canvas: Canvas, cantina: Cantina) -> None:
        small = canvas.width < 30
        canvas.put(0, 0, fit(game_of(cantina, small), canvas.width), "text bold")
        buy_in = f"{cantina.buy_in:,}", "bad bold" if self._refusal(cantina) else "accent bold"
        x = canvas.write(0, 1, ("Buy-in ", "muted"), buy_in)
        purse = ("Purse ", "muted"), (f"{cantina.purse:,}", "good bold")
        if cantina.purse and small:
            canvas.right(canvas.width, 0, *purse)
        elif cantina.purse:
            canvas.write(x + 2, 1, *purse)

    def _champion_lines(self, cantina: Cantina, width: int) -> Iterator[list[Span]]:
        terms = Terms(self.run, self.content, cantina)
        yield [(cantina.champion.name, "text bold"), (champion_words(self.run, cantina), "muted")]
        if not (trick := terms.champions_trick):
            yield [("Plays it straight", "muted")]
            return
        yield [("Cheats with ", "muted"), (trick.name, "bad")]
        tell = (terms.known_tell, "good") if terms.known_tell else ("unknown", "muted")
        yield [("Tell: " if len(tell[0]) + 6 <= width else "", "muted"), tell]

    def _draw_details(self, canvas: Canvas, cantina: Cantina) -> None:
        name, large = cantina.champion.name, canvas.height >= 13
        face = canvas.window(0, large, portraits.WIDTH * (1 + large), portraits.HEIGHT * (1 + large))
        beside = canvas.window(face.width + 1 + large, large, canvas.width - face.width - 1 - large, face.height)
        for y, spans in enumerate(self._champion_lines(cantina, beside.width)):
            beside.window(0, y, beside.width, 1).flow(0, *spans)
        if large:
            portraits.draw_reaction(face, name, portraits.Mood.CALM, 0)
            beside.flow(4, (cantina.about, "muted"))
        else:
            portraits.draw_portrait(face, name)
        y, met = face.height + 2 * large, self.run.goals_met(cantina.key)
        if cantina.twist:
            twist = (f"{cantina.twist[0]}: ", "shift bold"), (cantina.twist[1], "shift")
            y += canvas.window(0, y, canvas.width, 2).flow(0, *twist)
        elif not large and len(wrap(cantina.about, canvas.width)) <= 2:
            y = canvas.paragraph(y, cantina.about, "muted")
        labelled = all(len(f"○ {goal.words}, a trophy +{goal.pays:,}") <= canvas.width for goal in cantina.goals)
        for goal in cantina.goals:
            done = goal.trophy in met
            pay = ("done", "good") if done else (f"+{goal.pays:,}" if goal.pays else "", "accent")
            end = canvas.right(canvas.width, y, pay)
            x = canvas.write(0, y, ("● " if done else "○ ", "good" if done else "muted"))
            x = canvas.put(x, y, fit(goal.words, end - x - 1), "muted" if done else "text")
            if labelled and cantina.trophy_id(goal) not in self.career.shelf.trophies:
                canvas.put(x, y, ", a trophy", "muted")
            y += 1
        if (build := fit_of_build(self.owned, cantina)).text:
            canvas.flow(y, (f"{'●' if build.tone is Tone.GOOD else '×'} {build.text}", INKS[build.tone]))
