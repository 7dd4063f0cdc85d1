"""The fence's stall."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.career import fence, progress, route
from sabacc_tui.career.content import Ware
from sabacc_tui.description.career.fence import BOUGHT_BACK, NAME, REROLLED, SOLD_OUT, Stall
from sabacc_tui.description.career.help import game_of, help_pages
from sabacc_tui.description.career.wares import kind_of, lack, partners, works_at
from sabacc_tui.ui.base import Item, app_of, nothing
from sabacc_tui.ui.cardkit.inks import ink_of
from sabacc_tui.ui.career import wares
from sabacc_tui.ui.career.page import CareerPage, Change, Ways, draw_rule
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Canvas, fit
from sabacc_tui.ui.paint.lettering import enlarged
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite
from sabacc_tui.ui.widgets.help import Help
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Drawing

_FACE = "..hhh.. .hhhhh. hyy#o#h hyy###h h##w##h hh###hh"
_FACE_INKS = {"h": mix("flasks", "bad", 0.4), "#": mix("good", "rail", 0.5), "y": "accent", "w": "text", "o": "panel"}


class FencePage(CareerPage):
    DEFAULT_CSS = "FencePage Drawing { max-width: 130; }"

    def __init__(self, ways: Ways, says: str = "", chosen: str = "") -> None:
        super().__init__(ways)
        self.stall = Stall(self.run, self.content)
        self.stock, self.tables = self.stall.stock, self.stall.tables
        self.wares = [*self.stock, *self.owned]
        self.chosen = next((ware for ware in self.wares if ware.key == chosen), next(iter(self.wares), None))
        self.says, self.thanks = says or self.stall.greeting(), self.stall.thanks()

    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def _buttons(self) -> list[Key]:
        run, ware, keys = self.run, self.chosen, []
        if ware and ware in self.stock:
            buy = partial(self._spend, partial(fence.buy, ware=ware), f"Buy {ware.name}", self.thanks, ware.key)
            refusal = fence.buying_refusal(run, self.content, ware)
            keys.append(Key("b", f"Buy for {self.stall.price(ware):,}", buy, refusal, button=True, answers=True))
        elif ware:
            keys.append(Key("s", f"Sell for {fence.resale(ware):,}", partial(self._ask_to_sell, ware), button=True))
        reroll = partial(self._spend, fence.reroll, "Reroll", REROLLED, "")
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

    def _spend(self, change: Change, deed: str, says: str, chosen: str) -> None:
        spend = partial(self.ways.change, change, partial(self.ways.show_fence, says, chosen))
        after = change(self.run, self.content)
        if words := self.stall.refusal(after):
            app_of(self).ask(f"{NAME} shakes her head", words)
        elif warning := self.stall.warning(after):
            app_of(self).ask(f"{deed}?", warning, [Item("Keep my credits", nothing), Item(f"{deed} anyway", spend)])
        else:
            spend()

    def _ask_to_sell(self, ware: Ware) -> None:
        then = partial(self.ways.show_fence, BOUGHT_BACK)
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
            canvas.centre(y + cards // 2, (SOLD_OUT, "muted"))
        below, y = canvas.window(1, 0, canvas.width - 2, canvas.height), y + cards
        if self.chosen:
            spans = [(phrase.text, ink_of(phrase)) for phrase in self.stall.notes(self.chosen, cramped)]
            below.window(0, y, below.width, notes).flow(0, (f"{self.chosen.name}: ", "text bold"), *spans)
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
        chosen, price, small = ware == self.chosen, self.stall.price(ware), canvas.height < 10
        kind = kind_of(ware)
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
        mark = ("×", "no use yet", "bad") if lack(ware, self.owned) else ("+", "combines", "good bold")
        if lack(ware, self.owned) or partners(ware, self.owned):
            canvas.put(1, canvas.height - 1, f" {mark[0] if small else mark[1]} ", mark[2])
        if not small:
            inside.flow(y + 1, (ware.about, "text" if chosen else "muted"))

    def _draw_tables(self, canvas: Canvas) -> None:
        ware, narrow = self.chosen, canvas.width < 70
        left = self.run.bankroll - (self.stall.price(ware) if ware and ware in self.stock else 0)
        for y, table in enumerate(self.tables):
            needed = progress.needed_for(self.run, self.content, table)
            name = game_of(table, short=True) if narrow else f"{table.name}: {game_of(table)}"
            x = 13 if narrow else 41
            canvas.put(0, y, fit(name, x))
            x = canvas.put(x, y, f"{needed:>5,}  ", "accent bold")
            if ware:
                works, fails = (f"● {kind_of(ware)} works", "good"), (f"× {kind_of(ware)} won't", "bad")
                canvas.write(x, y, works if works_at(ware, table) else fails)
            if 0 <= left < needed:
                leaves = "" if canvas.width < 84 or left == self.run.bankroll else "leaves you "
                canvas.right(canvas.width, y, (f"{leaves}{needed - left:,} short", "bad bold"))
