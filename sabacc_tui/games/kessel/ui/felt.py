"""The table top during a round: rivals, both decks and discards, and the tokens in force."""

from functools import partial

from textual.geometry import Offset, Region

from sabacc_tui.games.kessel.rules import events
from sabacc_tui.games.kessel.rules.cards import Card, Deck
from sabacc_tui.games.kessel.rules.steps import Draw, PileMove, Take
from sabacc_tui.games.kessel.rules.view import TURNS
from sabacc_tui.games.kessel.ui import seats, words
from sabacc_tui.games.kessel.ui.board import PILE_KEYS, KesselBoard
from sabacc_tui.games.kessel.ui.cards import INKS, draw_back, draw_card, draw_turning
from sabacc_tui.games.kessel.ui.dice import draw_dice, has_dice
from sabacc_tui.ui.cardkit.pots import fly_chips
from sabacc_tui.ui.cardkit.seats import rivals
from sabacc_tui.ui.paint.canvas import HEAVY, Canvas, Span, fit, wrap
from sabacc_tui.ui.paint.cards import SMALL
from sabacc_tui.ui.paint.felt import ROOMY_FELT, between, draw_felt, seat_row
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.board import Pane
from sabacc_tui.ui.widgets.page import page_of

# From left to right.
PILES = (Draw(Deck.SAND), Take(Deck.SAND), Take(Deck.BLOOD), Draw(Deck.BLOOD))
# The size of a pile, by the rows that it needs.
_SIZES = {10: SMALL, 6: (7, 5), 5: (7, 4), 3: (7, 3), 0: (7, 1)}


def _centre(region: Region) -> Offset:
    return Offset(*map(int, region.center))


class Felt(Pane[KesselBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        draw_felt(canvas)
        narrow, places = self.board.narrow, self._draw_rivals(canvas)
        top = max(place.bottom for place in places.values())
        margin = 0 if narrow else 3 if canvas.height < ROOMY_FELT else 6
        middle = Region(margin, top, canvas.width - 2 * margin, max(canvas.height - top - (0 if narrow else 1), 0))
        piles = self._draw_middle(canvas, middle)
        if not narrow:
            self._draw_my_plate(canvas)
        if isinstance(used := self.board.moving, events.Used):
            self._draw_token(canvas, middle, used)
        self._draw_flights(canvas, places, piles)

    def _draw_rivals(self, canvas: Canvas) -> dict[int, Region]:
        others, width, height = rivals(self.board.view), canvas.width, canvas.height
        count, draw = len(others), seats.draw_block
        if self.board.narrow:
            spare = 2 if 2 * count <= height - 2 else 1
            regions, draw = seats.row_regions(Region(0, 0, width, height - spare), count), seats.draw_row
        elif count <= 4 and height >= 21:
            regions = seat_row(width, count, 2, 7 if count <= 3 else 8, 5)
        elif count <= 4:
            regions = seat_row(width, count, 2 if height > 12 else 1, 4, 2 if height < ROOMY_FELT else 5)
        elif height >= 16:
            regions = [*seat_row(width, 4, 2, 4, 5), *seat_row(width, count - 4, 6 if height < 20 else 7, 4, 5)]
        else:
            regions, draw = seats.row_regions(Region(3, 1, width - 6, height - 3), count, 1), seats.draw_row
        places = dict(zip(others, regions, strict=True))
        for seat, region in places.items():
            draw(canvas.window(*region), self.board, seat)
            if self.board.choice:
                self.clickable(canvas, partial(self.board.aim_at, seat), *region)
        return places

    def _draw_middle(self, canvas: Canvas, area: Region) -> dict[PileMove, Region]:
        """Returns where each pile lies."""
        narrow = self.board.narrow
        wide, tall = next(
            size for rows, size in _SIZES.items() if area.height >= rows and not (narrow and size == SMALL)
        )
        rows = min(tall + 1, area.height)
        top, pitch = area.y + (area.height - rows + 1) // 2, wide + 1 if narrow else 12
        gap = min(area.width - 4 * pitch, 28)
        left = area.x + (area.width - 4 * pitch - gap) // 2
        # A phone's piles lie to the right of their columns, so the Blood pair moves in to keep off the edge.
        across = gap - 1 if narrow else gap
        piles: dict[PileMove, Region] = {}
        for place, move in enumerate(PILES):
            x = left + place * pitch + (across if place > 1 else 0)
            piles[move], column = (
                Region(x + (pitch - wide + 1) // 2, top, wide, tall),
                canvas.window(x, top, pitch, rows),
            )
            self._draw_pile(canvas.window(*piles[move]), move)
            column.centre(tall, *self._label(move))
            if self.board.view.playing and not self.board.choice:
                column.on_click(partial(page_of(self).press, self.board.pile_key(move).by_mouse()), height=rows)
        between_piles = canvas.window(left + 2 * pitch, top, gap, rows)
        if has_dice(self.board):
            draw_dice(between_piles, self.board)
        else:
            self._draw_turn(between_piles)
        return piles

    def _draw_pile(self, canvas: Canvas, move: PileMove) -> None:
        pile, moving = self.board.view.discards[move.deck], self.board.moving
        if isinstance(move, Draw):
            draw_back(canvas, move.deck)
        elif isinstance(moving, events.TurnedUp) and moving.card.deck is move.deck:
            draw_turning(canvas, moving.card, self.board.model.progress)
        elif pile:
            draw_card(canvas, pile[-1])

    def _label(self, move: PileMove) -> list[Span]:
        label = [(move.deck.title(), f"{INKS[move.deck]} bold") if isinstance(move, Draw) else ("discard", "muted")]
        if not self.board.narrow:
            label.append(("  " if self.board.view.refusal(move) else f" {PILE_KEYS[move]}", "text bold"))
        return label

    def _draw_turn(self, canvas: Canvas) -> None:
        """The turn, and under it the tokens in force."""
        view, roomy = self.board.view, canvas.width > 22
        rules = words.rules_in_force(view)
        if rules and (len(rules) > max(canvas.height - 1, 1) or not roomy):
            rules = wrap(" ".join(words.rules_in_force(view, short=True)), canvas.width)
        y = max((canvas.height - max(len(rules), 1) - 1) // 2, 0)
        if len(rules) < canvas.height:
            turns = [(f" {n} ", "accent bold reverse" if n == view.turn else "muted") for n in range(1, TURNS + 1)]
            brief = [(str(view.turn or 1), "accent bold"), (f" of {TURNS}", "muted")]
            canvas.centre(y, ("TURN ", "muted"), *(turns if roomy else brief))
            y += 1
        for row, rule in enumerate(rules, y):
            canvas.centre(row, (rule, "shift bold"))
        if not rules:
            canvas.centre(y, ("PRIZE ", "muted"), (f"{view.hand_pot:,}", "accent bold"))

    def _draw_my_plate(self, canvas: Canvas) -> None:
        view = self.board.view
        if not view.seat:
            return
        lit, (doing, _) = view.mover == view.seat, words.doing(view.me)
        notes = [note for note in (doing, "immune" if view.me.immune else "") if note]
        name, ink = f" {'▸ ' if lit else ''}{fit(view.voice.names[view.seat], 20)} ", "background" if lit else "text"
        spans = (name, f"{ink} bold"), ("".join(f"· {note} " for note in notes), ink)
        canvas.centre(canvas.height - 1, *spans, paper="accent" if lit else "panel")

    def _draw_token(self, canvas: Canvas, middle: Region, used: events.Used) -> None:
        """It is slapped down in the middle of the table."""
        voice, progress = self.board.model.voice, self.board.model.progress
        large = middle.height > 9 and not self.board.narrow
        full = min(middle.width, 74)
        effect = wrap(used.effect(voice), full - 4)
        height, width = len(effect) + (9 if large else 3), max(round(full * min(progress * 7, 1)), 4)
        top = min(middle.y + max(middle.height - height, 0) // 2, middle.bottom - height)
        box = canvas.window((canvas.width - width) // 2, max(top, 0), width, height)
        box.fill("panel")
        inside = box.frame(voice.does(used.seat, "play") if width == full else "", "shift", HEAVY, "text bold")
        if width < full:
            return
        if large:
            draw_lettering(inside.window(0, 0, inside.width, 7), used.token.label, "shift", sheen=progress * 1.4)
        else:
            inside.centre(0, (f"◆ {used.token.label.upper()} ◆", "shift bold"))
        for y, line in enumerate(effect, inside.height - len(effect)):
            inside.centre(y, (line, "text"))

    def _draw_flights(self, canvas: Canvas, places: dict[int, Region], piles: dict[PileMove, Region]) -> None:
        progress = self.board.model.progress

        def spot(seat: int) -> Offset:
            return _centre(places[seat]) if seat in places else Offset(12, canvas.height)

        def fly(start: Offset, end: Offset, card: Card | Deck) -> None:
            x, y = between(start, end, progress)
            if isinstance(card, Card):
                draw_card(canvas.window(x - 2, y - 1, 5, 3), card)
            else:
                draw_back(canvas.window(x - 1, y - 1, 3, 2), card)

        def discard(seat: int, card: Card) -> None:
            fly(spot(seat), _centre(piles[Take(card.deck)]), card)

        match self.board.moving:
            case events.Dealt(seat, deck):
                fly(_centre(piles[Draw(deck)]), spot(seat), deck)
            case events.Discarded(seat, card):
                discard(seat, card)
            case events.Took(seat, card, old):
                fly(_centre(piles[Take(card.deck)]), spot(seat), card)
                discard(seat, old)
            case events.Exhausted(seat, cards):
                for card in cards:
                    discard(seat, card)
            case events.Traded((one, other)):
                for deck in Deck:
                    beside = Offset(4 * deck.side - 2, 0)
                    fly(spot(one) + beside, spot(other) + beside, deck)
                    fly(spot(other) + beside, spot(one) + beside, deck)
            case events.Used(seat, changes=changes) if progress > 0.5:
                for loser, change in changes.items():
                    if (lost := -sum(change)) > 0:
                        end = spot(seat) if change.pot else Offset(spot(loser).x, -1)
                        fly_chips(canvas, spot(loser), end, lost, progress - 0.5)
