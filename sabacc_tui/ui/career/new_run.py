"""Choosing the next run: a character and a heat, or the daily run."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.career.run import CHARACTERS, HEATS
from sabacc_tui.career.tricks import TRICKS
from sabacc_tui.description.career.route import DAILY
from sabacc_tui.model.days import now_in
from sabacc_tui.ui.career import wares
from sabacc_tui.ui.career.page import CareerPage, Ways, draw_rule
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Drawing


class NewRun(CareerPage):
    DEFAULT_CSS = "NewRun Drawing { max-width: 84; }"
    heading = "A new run"

    def __init__(self, ways: Ways, zone: str) -> None:
        super().__init__(ways)
        self.shelf, self.today = self.career.shelf, now_in(zone).date().isoformat()
        self.character, self.heat = self.run.character, self.run.heat

    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def _buttons(self) -> list[Key]:
        refusal = self.shelf.character_refusal(self.character) or self.shelf.heat_refusal(self.heat)
        start, daily = partial(self.ways.start_again, self.heat, self.character), self.today
        return [
            Key("enter", "Start", start, refusal, button=True, answers=True),
            Key("d", "Daily run", partial(self.ways.start_again, daily=daily), self.shelf.daily_refusal(daily), True),
        ]

    def offered(self) -> list[Key]:
        place = list(CHARACTERS).index(self.character)
        return [
            Key("up", "character", partial(self._choose, place - 1)),
            Key("down", "character", partial(self._choose, place + 1)),
            Key("left", "heat", partial(self._set_heat, self.heat - 1)),
            Key("right", "heat", partial(self._set_heat, self.heat + 1)),
            *self._buttons(),
            *super().offered(),
        ]

    def thumb_keys(self) -> list[Key]:
        return [*self._buttons(), *super().thumb_keys()]

    def _choose(self, place: int) -> None:
        self.character = list(CHARACTERS)[place % len(CHARACTERS)]

    def _set_heat(self, heat: int) -> None:
        self.heat = max(min(heat, len(HEATS)), 0)

    def _draw(self, whole: Canvas) -> None:
        gap = int(whole.height >= 34)
        canvas, y = whole.window(1, gap, whole.width - 2, whole.height), 0
        y = draw_rule(canvas, y, "Who you are") + gap
        for place, key in enumerate(CHARACTERS):
            self._draw_character(row := canvas.window(0, y, canvas.width, wares.HEIGHT), key)
            row.on_click(partial(self.tap, self._choose, place), height=row.height)
            y += row.height + gap
        y = draw_rule(canvas, y, "Heat") + gap
        self._draw_heat(canvas.window(0, y, canvas.width, 7))
        y = draw_rule(canvas, y + 7 + gap, f"The daily run, {self.today}") + gap
        words = self.shelf.daily_refusal(self.today) or DAILY
        canvas.paragraph(y, words, "muted")
        if whole.width >= 80:
            self.draw_buttons(whole.window(0, y + 2 + gap, whole.width, 1 + 2 * gap))

    def _draw_character(self, canvas: Canvas, key: str) -> None:
        character, locked = CHARACTERS[key], bool(self.shelf.character_refusal(key))
        if key == self.character:
            canvas.fill("panel")
        picture, words = canvas.window(0, 0, wares.WIDTH, 3), canvas.window(9, 0, canvas.width - 9, 3)
        if character.trick:
            wares.draw_picture(picture, TRICKS[character.trick], locked)
        else:
            portraits.draw_portrait(picture, character.name)
        if key == self.character:
            words.put(0, 0, f"▸ {character.name} ", "background bold", "accent")
        else:
            words.put(0, 0, character.name, "muted" if locked else "text bold")
        if locked:
            words.right(words.width, 0, (f"{len(self.shelf.trophies)} of {character.trophies} trophies", "bad"))
        words.paragraph(1, character.about, "muted" if locked else "text")

    def _draw_heat(self, canvas: Canvas) -> None:
        width = min((canvas.width + 1) // (len(HEATS) + 1), 12)
        for heat in range(len(HEATS) + 1):
            cell, chosen = canvas.window(heat * width, 0, width - 1, 2), heat == self.heat
            locked = self.shelf.heat_refusal(heat)
            cell.fill("accent" if chosen else "panel")
            ink = "muted" if locked else "text bold"
            cell.centre(0, (f"▸ {heat}", "background bold") if chosen else (str(heat), ink))
            cell.centre(1, ("locked" if locked else "", "background" if chosen else "muted"))
            cell.on_click(partial(self.tap, self._set_heat, heat), height=2)
        handicaps = " ".join(heat.words for heat in HEATS[: self.heat]) or "No handicap."
        shut = max(self.heat, self.shelf.top_heat + 1)
        how = f" For heat {shut}: {self.shelf.heat_refusal(shut)}" if shut <= len(HEATS) else ""
        canvas.flow(2, (handicaps, "text"), (how, "bad" if shut == self.heat else "muted"))
