"""The player's own hand: in Flash the InterField and what is exposed, and then the dice and what they left."""

from collections.abc import Sequence
from functools import partial

from sabacc_tui.games.denon.rules.posts import Holding, Special
from sabacc_tui.games.denon.rules.rounds import DEAL_DICE, SHIFT_DIE, Round
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.draft import CORE, Draft
from sabacc_tui.ui.cardkit import art
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Canvas, wrap
from sabacc_tui.ui.paint.cards import SMALL, Art, Face, draw_card, fan, scramble
from sabacc_tui.ui.paint.felt import draw_die
from sabacc_tui.ui.paint.lettering import draw_number
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.play.board import Pane

CORE_WIDTH = 12
ROLLS_WIDTH = 37
_ART = {
    "jedi": Art("....o.... ....o.... .#..o..#. .#..o..#. ..#.#.#.. ...###...", "|", "( | )", "-#-"),
    "darkwire": Art("##....... .o#..###. ..#.#o.#. ..#.#..#. ..###o.#o .......##", "_  __ ", r"\/  \_", "x   x "),
    **{"queen": art.QUEEN, "endurance": art.ENDURANCE, "demise": art.DEMISE, "evil-one": art.EVIL_ONE},
}


def face(held: Special | int) -> Face:
    """A Special, or a Core Value dressed as a card."""
    if isinstance(held, int):
        return Face(held, "Core", art.COINS, ink="coins", pip="●")
    return Face(held.value, held.title, _ART[held.name])


def draw_core(canvas: Canvas, core: int, ink: str, active: bool = False) -> None:
    canvas.fill("panel")
    canvas.frame(ink="accent bold" if active else "line", edges=HEAVY if active else LIGHT)
    draw_number(canvas.window(1, 1, canvas.width - 2, 3), core, ink if core else "line")
    canvas.centre(canvas.height - 2, ("Core Value", ink if core else "muted"))


def draw_holding(canvas: Canvas, held: Holding) -> None:
    draw_core(canvas.window(0, 0, CORE_WIDTH, SMALL[1]), held.core, "accent")
    if held.skifter:
        canvas.window(0, 0, CORE_WIDTH, SMALL[1]).centre(SMALL[1] - 1, (" Skifter ", "bad bold"))
    starts = fan(len(held.specials), canvas.width - CORE_WIDTH - 1, SMALL[0])
    for x, special in zip(starts, held.specials, strict=True):
        covered = x < starts[-1] and starts[1] < SMALL[0] - 1
        draw_card(canvas.window(CORE_WIDTH + 1 + x, 0, *SMALL), face(special), covered=covered)


def draw_rolls(canvas: Canvas, rolls: Sequence[tuple[int, int, str]], landed: float) -> None:
    """The dice land one after another as `landed` goes from 0 to 1."""
    pitch = canvas.width // max(len(rolls), 2)
    for place, (sides, rolled, what) in enumerate(rolls):
        spot = canvas.window((canvas.width - pitch * len(rolls)) // 2 + place * pitch, 0, pitch, canvas.height)
        still = landed >= (place + 1) / len(rolls)
        ink = "bad" if "caught" in what else "shift" if sides == SHIFT_DIE and what.startswith("shift") else "text"
        shown = rolled if still else hash((place, int(landed * 14))) % sides + 1
        spot.centre(0, (f"d{sides}", "muted"))
        draw_die(spot.window((pitch - 6) // 2, 1, 7, 3), shown, sides, ink if still else "muted")
        for y, line in enumerate(wrap(what.replace(", ", ",\n"), pitch - 1) if still else (), 4):
            spot.centre(y, (line, ink))


class Fields(Pane[DenonBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        board, history = self.board, self.board.coming.history
        if not history:
            return
        if (draft := board.draft) and draft.flashing:
            half = canvas.width // 2
            safe = canvas.window(0, 0, half, 9).frame("InterField: safe", "good", title_ink="good bold")
            exposed = canvas.window(half, 0, canvas.width - half, 9)
            self._draw_field(safe, draft, safe=True)
            self._draw_field(exposed.frame("Exposed: a shift erases these", title_ink="shift bold"), draft, safe=False)
            return
        progress = board.model.progress if board.rolling else 1
        left = canvas.width - ROLLS_WIDTH
        hand = canvas.window(0, 0, left, 9).frame("Your hand")
        dice = canvas.window(left, 0, ROLLS_WIDTH, 9).frame(
            f"{history.rounds[-1].name} rolls" if history.rounds else "Deal"
        )
        if history.rounds:
            self._draw_round(hand, dice, history.rounds[-1], progress)
        else:
            draw_rolls(dice, [(*die, "") for die in zip(DEAL_DICE, history.dealt, strict=True)], progress * 1.3)

    def _draw_round(self, hand: Canvas, dice: Canvas, played: Round, progress: float) -> None:
        landed = progress / (0.6 if played.erased else 0.85)
        draw_rolls(dice, played.rolls(), landed)
        if not played.rolls():
            dice.centre(3, ("You stood: no rolls.", "muted"))
        draw_holding(hand, played.before if landed < 1 else played.rolled if progress < 0.8 else played.after)
        if played.erased and landed >= 1:
            scramble(hand, 1 - abs(progress - 0.8) * 5, int(progress * 30))

    def _draw_field(self, canvas: Canvas, draft: Draft, safe: bool) -> None:
        core = draft.core if safe else draft.held.core - draft.core
        tile = canvas.window(0, 0, CORE_WIDTH, SMALL[1])
        draw_core(tile, core, "good" if safe else "accent", draft.row == CORE and core > 0)
        self.clickable(tile, partial(draft.toggle, CORE), height=SMALL[1])
        for x, glyph, by in ((2, " - ", -1), (CORE_WIDTH - 5, " + ", 1)) if safe else ():
            tile.put(x, SMALL[1] - 1, glyph, "accent bold reverse")
            self.clickable(tile, partial(draft.lock_core, draft.core + by), x, SMALL[1] - 1, 3)
        for place, special in enumerate(draft.held.specials):
            card = canvas.window(CORE_WIDTH + 1 + place * (SMALL[0] + 1), 0, *SMALL)
            if (place in draft.locked) == safe:
                active, way = draft.row == place, "free →" if safe else "← lock"
                draw_card(card, face(special), active=active, tag=way if active else "")
            else:
                card.frame(ink=mix("line", "background", 0.5))
            self.clickable(card, partial(draft.toggle, place), height=SMALL[1])
