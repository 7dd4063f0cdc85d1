"""The fence's stall."""

from functools import partial
from random import Random

from textual.app import ComposeResult

from sabacc_tui.career import fence, progress, route
from sabacc_tui.career.content import Ware
from sabacc_tui.career.run import Run
from sabacc_tui.career.tricks import Trick
from sabacc_tui.text import listed
from sabacc_tui.ui.base import Item, app_of, nothing
from sabacc_tui.ui.career import wares
from sabacc_tui.ui.career.help import game_of, help_pages
from sabacc_tui.ui.career.page import CareerPage, Change, Ways, draw_rule
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Canvas, Span, fit
from sabacc_tui.ui.paint.lettering import enlarged
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Drawing

NAME = "Skerrit"
_FACE = "..hhh.. .hhhhh. hyy#o#h hyy###h h##w##h hh###hh"
_FACE_INKS = {"h": mix("flasks", "bad", 0.4), "#": mix("good", "rail", 0.5), "y": "accent", "w": "text", "o": "panel"}
_AFTER_A_WIN = ("A winner! Winners pay a little more.", "I heard. Luck like that wants looking after.")
_AFTER_A_LOSS = ("Bad luck is only a lack of equipment.", "Sit, dear. I have just the thing for that.")
_SOLD = ("You never got it from me.", "It suits you. Keep it out of the light.", "No refunds, and no names.")


def _kind(ware: Ware) -> str:
    return "trick" if isinstance(ware, Trick) else "charm"


class FencePage(CareerPage):
    DEFAULT_CSS = "FencePage Drawing { max-width: 130; }"

    def __init__(self, ways: Ways, says: str = "", chosen: str = "") -> None:
        super().__init__(ways)
        self.stock, self.tables = fence.on_offer(self.run, self.content), route.offers(self.run, self.content)
        self.wares = [*self.stock, *self.owned]
        self.chosen = next((ware for ware in self.wares if ware.key == chosen), next(iter(self.wares), None))
        self.luck = Random(f"{self.run.seed}:{len(self.run.stops)}:{len(self.run.dealings)}")
        self.says, self.thanks = says or self._greeting(), self.luck.choice(_SOLD)

    def _greeting(self) -> str:
        run = self.run
        if run.first and len(run.stops) == 1:
            return "Keep enough back for your next buy-in, dear."
        if not run.stops:
            return "Starting out? Nobody should go in empty-handed."
        if progress.shortfall(run, self.content):
            return "Short of a buy-in? I buy as well as sell."
        if run.gift in run.stock:
            return "A beaten champion's trick, and at half price."
        return self.luck.choice(_AFTER_A_WIN if run.stops[-1].ahead else _AFTER_A_LOSS)

    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def _buttons(self) -> list[Key]:
        run, ware, keys = self.run, self.chosen, []
        if ware and ware in self.stock:
            buy = partial(self._spend, partial(fence.buy, ware=ware), f"Buy {ware.name}", self.thanks, ware.key)
            refusal = fence.buying_refusal(run, self.content, ware)
            keys.append(Key("b", f"Buy for {self._price(ware):,}", buy, refusal, button=True, answers=True))
        elif ware:
            keys.append(Key("s", f"Sell for {fence.resale(ware):,}", partial(self._ask_to_sell, ware), button=True))
        reroll = partial(self._spend, fence.reroll, "Reroll", "Let me look in the other coat.", "")
        return [
            *keys,
            Key("r", f"Reroll {fence.reroll_price(run):,}", reroll, fence.reroll_refusal(run), True, answers=True),
            # Not Enter, which both leads here and pays the next buy-in.
            Key("escape", "To the route", self.ways.show_map, button=True, answers=True),
        ]

    def offered(self) -> list[Key]:
        return [
            Key("left", "choose", partial(self._step, -1)),
            Key("right", "choose", partial(self._step, 1)),
            Key("up", "offers or slots", partial(self._choose, next(iter(self.stock), self.chosen))),
            Key("down", "offers or slots", partial(self._choose, next(iter(self.owned), self.chosen))),
            *self._buttons(),
            Key("question_mark", "help", lambda: self.app.push_screen(Help(help_pages(self.run, self.tables[0])))),
            Key("enter", "", nothing, "Press b to buy, or Esc to go on to the route."),
        ]

    def thumb_keys(self) -> list[Key]:
        return self._buttons()

    def _choose(self, ware: Ware | None) -> None:
        self.chosen = ware

    def _step(self, by: int) -> None:
        if self.chosen:
            self.chosen = self.wares[(self.wares.index(self.chosen) + by) % len(self.wares)]

    def _price(self, ware: Ware) -> int:
        return fence.price(self.run, self.content, ware)

    def _warning(self, after: Run) -> str:
        """What to ask about first, if no table could be paid for."""
        if not progress.shortfall(after, self.content):
            return ""
        shark = ", or go to the loan shark" if progress.loan_offered(after, self.content) else ""
        words = f"That leaves {after.bankroll:,}, too little for any table. You would have to sell something{shark}."
        return f"{words} {progress.debt_words(after)}".strip()

    def _ruled_out_by(self, ware: Ware) -> str:
        left = self.run.bankroll - self._price(ware)
        needs = ((table, progress.needed_for(self.run, self.content, table)) for table in self.tables)
        shut = [table.name for table, needed in needs if 0 <= left < needed <= self.run.bankroll]
        if self.run.due == len(self.run.stops) + 1 and 0 <= left < self.run.debt and not shut:
            return f"Leaves under the {self.run.debt:,} that you owe. "
        return f"Rules out {'both tables' if len(shut) > 1 else shut[0]}. " if shut else ""

    def _spend(self, change: Change, deed: str, says: str, chosen: str) -> None:
        spend = partial(self.ways.change, change, partial(self.ways.show_fence, says, chosen))
        after = change(self.run, self.content)
        if progress.ended_if_stuck(after, self.content).end:
            words = f"That would leave {after.bankroll:,}, too little for any table, and so end the run."
            app_of(self).ask(f"{NAME} shakes her head", words)
        elif warning := self._warning(after):
            app_of(self).ask(f"{deed}?", warning, [Item("Keep my credits", nothing), Item(f"{deed} anyway", spend)])
        else:
            spend()

    def _ask_to_sell(self, ware: Ware) -> None:
        then = partial(self.ways.show_fence, "Hardly worth the shelf, but I am soft.")
        sell = Item(f"Sell for {fence.resale(ware):,}", partial(self.ways.change, partial(fence.sell, ware=ware), then))
        app_of(self).ask(f"Sell {ware.name}?", ware.about, [sell, Item("Keep it", nothing)])

    def _draw(self, canvas: Canvas) -> None:
        narrow, large = canvas.width < 80, canvas.width >= 116 and canvas.height >= 37
        across = max(len(self.stock), fence.OFFERS)
        # Whether a card is too narrow for its words, which then go under the offers.
        cramped = narrow or canvas.width // across < 25
        face, cards, notes, slots, buttons = (6, 15, 3, 3, 3) if large else (3, 11, 2, 1, 1)
        if narrow:
            cards, notes, slots, buttons = 7, 5, 2, 0
        elif cramped:
            cards, notes = 9, 4
        self.draw_status(canvas.window(0, 0, canvas.width, 1))
        if large and canvas.palette.has_pixels:
            stripes = "aaaaaabbbbbb" * (canvas.width // 12 + 1)
            hem = "".join("." if x % 6 in (0, 5) else stripe for x, stripe in enumerate(stripes))
            sprite(canvas, 0, 1, [stripes, stripes, hem], {"a": _FACE_INKS["h"], "b": mix("rail", "accent", 0.4)})
        self._draw_fence(canvas.window(1, 1 + 2 * large, canvas.width - 2, face))
        y, width = 1 + 2 * large + face, canvas.width // across
        for place, ware in enumerate(self.stock):
            self._draw_card(canvas.window(canvas.width % across // 2 + place * width, y, width, cards), ware)
        if not self.stock:
            canvas.centre(y + cards // 2, ("Sold out. A reroll brings more.", "muted"))
        below, y = canvas.window(1, 0, canvas.width - 2, canvas.height), y + cards
        if self.chosen:
            below.window(0, y, below.width, notes).flow(0, *self._notes(self.chosen, cramped))
        y = draw_rule(below, y + notes, "Your slots: choose one to sell it" if self.owned else "Your slots")
        row, room = canvas.window(0, y, canvas.width, slots), self.run.as_played_by.slots
        wares.draw_slots(row, self.owned, room, partial(self.tap, self._choose), self.chosen)
        y = draw_rule(below, y + slots + large, "Next, and its buy-in")
        self._draw_tables(below.window(0, y, below.width, route.OFFERS))
        if buttons:
            self.draw_buttons(canvas.window(0, y + route.OFFERS, canvas.width, buttons))

    def _draw_fence(self, canvas: Canvas) -> None:
        scale = canvas.height // wares.HEIGHT
        if canvas.palette.has_pixels:
            sprite(canvas, 0, 0, enlarged(_FACE.split(), scale), _FACE_INKS)
        else:
            canvas.put(1, canvas.height // 2, "/O_o\\")
        left = wares.WIDTH * scale + 2
        speech = canvas.window(left, scale - 1, canvas.width - left, 3)
        speech.write(0, 0, (NAME, "text bold"), (", the fence", "muted"))
        speech.flow(1, (f"“{self.says}”", "shift"))

    def _draw_card(self, canvas: Canvas, ware: Ware) -> None:
        chosen, price, small = ware == self.chosen, self._price(ware), canvas.height < 10
        kind = _kind(ware)
        if ware.key == self.run.gift:
            kind = "half off" if small else "trick, half off"
        edges, ink = (HEAVY, "accent") if chosen else (LIGHT, "line")
        inside = canvas.frame("", ink, edges)
        title = f"▸{kind} " if chosen else f" {kind} "
        canvas.put(1, 0, title[: canvas.width - 2], "accent bold" if chosen else "muted")
        cost = (f" {price:,} ", "accent bold" if price <= self.run.bankroll else "bad")
        canvas.right(canvas.width - 1, canvas.height - 1, cost)
        canvas.on_click(partial(self.tap, self._choose, ware), height=canvas.height)
        rows = wares.HEIGHT * (2 if canvas.height >= 15 else 1)
        wares.draw_picture(inside.window(0, rows // 6, inside.width, rows), ware)
        y, wide = rows + 2 * (rows // 6), canvas.window(1, 1, canvas.width - 2, inside.height)
        wares.draw_name(wide.window(0, y, wide.width, 1 + small), ware.name, "text bold")
        mark = ("×", "no use yet", "bad") if wares.lack(ware, self.owned) else ("+", "combines", "good bold")
        if wares.lack(ware, self.owned) or wares.partners(ware, self.owned):
            canvas.put(1, canvas.height - 1, f" {mark[0] if small else mark[1]} ", mark[2])
        if not small:
            inside.flow(y + 1, (ware.about, "text" if chosen else "muted"))

    def _notes(self, ware: Ware, in_full: bool) -> list[Span]:
        spans = [(f"{ware.name}: ", "text bold")]
        if in_full or ware in self.owned:
            spans.append((f"{ware.about} ", "text"))
        if ware in self.stock:
            spans += [(self._ruled_out_by(ware), "bad bold"), (f"Sells back for {fence.resale(ware):,}. ", "muted")]
        if needed := wares.lack(ware, self.owned):
            return [*spans, (f"No use without {needed}.", "bad")]
        if partners := wares.partners(ware, self.owned):
            return [*spans, (f"Combines with {listed(partners)}.", "good bold")]
        how = "You use it at the table, at a risk." if isinstance(ware, Trick) else "It works by itself."
        return [*spans, (how, "muted")]

    def _draw_tables(self, canvas: Canvas) -> None:
        ware, narrow = self.chosen, canvas.width < 70
        left = self.run.bankroll - (self._price(ware) if ware and ware in self.stock else 0)
        for y, table in enumerate(self.tables):
            needed = progress.needed_for(self.run, self.content, table)
            name = game_of(table, short=True) if narrow else f"{table.name}: {game_of(table)}"
            x = 13 if narrow else 41
            canvas.put(0, y, fit(name, x))
            x = canvas.put(x, y, f"{needed:>5,}  ", "accent bold")
            if ware:
                works, fails = (f"● {_kind(ware)} works", "good"), (f"× {_kind(ware)} won't", "bad")
                canvas.write(x, y, works if wares.works_at(ware, table) else fails)
            if 0 <= left < needed:
                leaves = "" if canvas.width < 84 or left == self.run.bankroll else "leaves you "
                canvas.right(canvas.width, y, (f"{leaves}{needed - left:,} short", "bad bold"))
