"""The player's own hand: in Flash the InterField and what is exposed, and then the dice and what they left."""

from collections.abc import Sequence
from functools import partial

from sabacc_tui.games.denon.rules.posts import Holding
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE, Round
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.dice import Die, dealt_dice, draw_one, round_dice, tumbling
from sabacc_tui.games.denon.ui.draft import CORE, Draft
from sabacc_tui.games.denon.ui.faces import face
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Canvas, wrap
from sabacc_tui.ui.paint.cards import HUGE, card_size, draw_back, draw_card, fan, scramble
from sabacc_tui.ui.paint.lettering import draw_number
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.play.board import Pane

ROLLS_WIDTH = 37


def draw_core(canvas: Canvas, core: int, ink: str, active: bool = False) -> None:
    canvas.fill("panel")
    canvas.frame(ink="accent bold" if active else "line", edges=HEAVY if active else LIGHT)
    rows = 6 if canvas.height >= HUGE[1] else 3
    draw_number(
        canvas.window(1, (canvas.height - rows - 1) // 2, canvas.width - 2, rows), core, ink if core else "line"
    )
    canvas.centre(canvas.height - 2, ("Core Value", ink if core else "muted"))


def draw_holding(canvas: Canvas, held: Holding) -> None:
    wide, tall = card_size(canvas.height)
    draw_core(core := canvas.window(0, 0, wide + 1, tall), held.core, "accent")
    if held.skifter:
        core.centre(tall - 1, (" Skifter ", "bad bold"))
    starts = fan(len(held.specials), canvas.width - core.width - 1, wide)
    for x, special in zip(starts, held.specials, strict=True):
        covered = x < starts[-1] and starts[1] < wide - 1
        draw_card(canvas.window(core.width + 1 + x, 0, wide, tall), face(special), covered=covered)


def draw_rolls(canvas: Canvas, dice: Sequence[Die], words: Sequence[str], landed: float) -> None:
    """The dice land one after another as `landed` goes from 0 to 1."""
    pitch = canvas.width // max(len(dice), 2)
    for place, (die, what) in enumerate(zip(dice, words, strict=True)):
        spot = canvas.window((canvas.width - pitch * len(dice)) // 2 + place * pitch, 0, pitch, canvas.height)
        still = landed >= (place + 1) / len(dice)
        draw_one(spot.window(0, 1, pitch, 3), (pitch - 5) // 2, die if still else tumbling(die, place, landed * 2))
        for y, line in enumerate(wrap(what.replace(", ", ",\n"), pitch - 1) if still else (), 4):
            spot.centre(y, (line, die.ink))


def landing(played: Round, progress: float) -> float:
    """From 0 to 1 as a round's dice land, which leaves time to see what they do."""
    return progress / (0.6 if played.erased else 0.85)


def _draw_hand(canvas: Canvas, played: Round | None, progress: float) -> None:
    if not played:
        wide, tall = card_size(canvas.height)
        for place in range(len(DEAL_DICE)):
            draw_back(canvas.window(place * (wide + 1), 0, wide, tall))
        return
    landed = landing(played, progress) >= 1
    held = played.rolled if progress < 0.8 else played.after
    draw_holding(canvas, held if landed else played.before)
    if played.erased and landed and progress < 1:
        scramble(canvas, 1 - abs(progress - 0.8) * 5, int(progress * 30))


class Fields(Pane[DenonBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        board, history = self.board, self.board.coming.history
        if (draft := board.draft) and draft.flashing:
            (self._draw_in_a_row if board.narrow else self._draw_fields)(canvas, draft)
            return
        progress = board.model.progress if board.rolling else 1
        played = history.rounds[-1] if history and history.rounds else None
        if board.narrow:
            _draw_hand(canvas.window(1, 0, canvas.width - 2, canvas.height), played, progress)
            return
        left = canvas.width - ROLLS_WIDTH
        _draw_hand(canvas.window(0, 0, left, canvas.height).frame("Your hand"), played, progress)
        dice = canvas.window(left, 0, ROLLS_WIDTH, canvas.height).frame(f"{played.name} rolls" if played else "Deal")
        dice = dice.window(0, (dice.height - 7) // 2, dice.width, 7)
        if played and played.rolls():
            draw_rolls(dice, round_dice(played), [what for *_, what in played.rolls()], landing(played, progress))
        elif played:
            dice.centre(3, ("You stood: no rolls.", "muted"))
        elif history:
            draw_rolls(dice, dealt_dice(history), ["Core", "Special", "Special"], progress * 1.3)

    def _draw_in_a_row(self, canvas: Canvas, draft: Draft) -> None:
        """A phone has no room for two fields, so each card says which it is in."""
        (wide, tall), exposed = card_size(canvas.height), draft.held.core - draft.core
        tile, y = canvas.window(1, 0, 19, tall), tall // 2
        tile.fill("panel")
        tile.frame(f"Core Value {draft.held.core}", "line", HEAVY if draft.row == CORE else LIGHT)
        draw_number(tile.window(5, y - 2, 9, 3), draft.core, "good" if draft.core else "muted")
        tile.centre(y + 1, ("locked", "good bold" if draft.core else "muted"))
        tile.centre(y + 2, (f"{exposed} exposed", "shift" if exposed else "muted"))
        self.clickable(tile, partial(draft.toggle, CORE), x=5, width=9, height=tall)
        for x, glyph, by in ((0, " - ", -1), (14, " + ", 1)):
            tile.put(x + 1, y, glyph, "accent bold reverse")
            self.clickable(tile, partial(draft.lock_core, draft.core + by), x, 0, 5, tall)
        wide = min(wide, (canvas.width - 22) // 2)
        for place, special in enumerate(draft.held.specials):
            card, locked = canvas.window(21 + place * (wide + 1), 0, wide, tall), place in draft.locked
            draw_card(card, face(special), active=locked, tag="LOCKED" if locked else "")
            if not locked:
                card.centre(tall - 1, (" exposed ", "shift"), paper="panel")
            self.clickable(card, partial(draft.toggle, place), height=tall)

    def _draw_fields(self, canvas: Canvas, draft: Draft) -> None:
        half = canvas.width // 2
        safe = canvas.window(0, 0, half, canvas.height).frame("InterField: safe", "good", title_ink="good bold")
        exposed = canvas.window(half, 0, canvas.width - half, canvas.height)
        self._draw_field(safe, draft, safe=True)
        self._draw_field(exposed.frame("Exposed: a shift erases these", title_ink="shift bold"), draft, safe=False)

    def _draw_field(self, canvas: Canvas, draft: Draft, safe: bool) -> None:
        core = draft.core if safe else draft.held.core - draft.core
        wide, tall = card_size(canvas.height)
        tile = canvas.window(0, 0, wide + 1, tall)
        draw_core(tile, core, "good" if safe else "accent", draft.row == CORE and core > 0)
        self.clickable(tile, partial(draft.toggle, CORE), height=tall)
        for x, glyph, by in ((2, " - ", -1), (tile.width - 5, " + ", 1)) if safe else ():
            tile.put(x, tall - 1, glyph, "accent bold reverse")
            self.clickable(tile, partial(draft.lock_core, draft.core + by), x, tall - 1, 3)
        for place, special in enumerate(draft.held.specials):
            card = canvas.window(tile.width + 1 + place * (wide + 1), 0, wide, tall)
            if (place in draft.locked) == safe:
                active, way = draft.row == place, "free →" if safe else "← lock"
                draw_card(card, face(special), active=active, tag=way if active else "")
            else:
                card.frame(ink=mix("line", "background", 0.5))
            self.clickable(card, partial(draft.toggle, place), height=tall)
