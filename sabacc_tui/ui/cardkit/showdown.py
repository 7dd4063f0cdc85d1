"""The showdown of any card game: every seat along the top, and one hand at a time in the middle, large."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Offset, Region

from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.cardkit.pots import Pot, draw_pot, fly_chips
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, fit, wrap
from sabacc_tui.ui.paint.cards import COMPACT, LARGE, SMALL, Face, draw_back, draw_card, fan
from sabacc_tui.ui.paint.felt import ROOMY_FELT, draw_felt, seat_row
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.board import B, Pane

POT_WIDTH = 13
FACE_WIDTH = 2 * portraits.WIDTH
SCORE_WIDTH = 24


class ShownHand(NamedTuple):
    seat: int
    faces: Sequence[Face]
    # In large letters beside the cards, and a few words under that.
    score: str
    words: str
    ink: str
    # In large letters over the cards if it wins, for a hand that has a name.
    title: str = ""


class Payment(NamedTuple):
    """Credits on their way from a seat to a pot, by its place in `pots`."""

    seat: int
    amount: int
    pot: int


class Showdown(Pane[B]):
    """A game says what the hands are."""

    MOVES = True

    def seat_cards(self, seat: int) -> seats.SeatCards:
        raise NotImplementedError

    def shown(self) -> Sequence[ShownHand]:
        """The hands that are face up, in the order that they were turned."""
        raise NotImplementedError

    def turning(self) -> ShownHand | None:
        """The hand that is being turned over."""
        raise NotImplementedError

    def pots(self) -> Sequence[Pot]:
        """For the left and the right."""
        raise NotImplementedError

    def paying(self) -> Sequence[Payment]:
        return ()

    def paint(self, canvas: Canvas) -> None:
        draw_felt(canvas)
        narrow = self.board.narrow
        places = self._draw_seats(canvas)
        top, bottom = max(place.bottom for place in places.values()), canvas.height - (0 if narrow else 1)
        foot = 3 if narrow or bottom - top < 14 else 4 if bottom - top < 22 else 6
        room = bottom - top - foot
        size = LARGE if room > LARGE[1] + 4 else SMALL if room >= SMALL[1] else COMPACT
        banner = min(room - size[1], 8) if room - size[1] >= 3 else 0
        top += (room - size[1] - banner) // 2
        hand, won = self._hand_in_the_middle()
        if banner:
            edge = 1 if narrow else 5
            self._draw_banner(canvas.window(edge, top, canvas.width - 2 * edge, banner), hand if won else None)
        if hand:
            margin = 1 if narrow else 3
            self._draw_hand(canvas.window(margin, top + banner, canvas.width - 2 * margin, size[1]), hand, won, size[0])
        pots = self._draw_foot(canvas, Region(0, bottom - foot, canvas.width, foot))
        self._draw_chips(canvas, places, pots)

    def _draw_seats(self, canvas: Canvas) -> dict[int, Region]:
        view = self.board.view
        cards = {seat: self.seat_cards(seat) for seat in view.setup.names}
        if self.board.narrow:
            cards = {seat: held for seat, held in cards.items() if not held.out} or cards
            rows = canvas.window(0, 0, canvas.width, min(len(cards), max(canvas.height - 7, 1)))
            return seats.draw_rows(rows, self.board.frame, cards)
        roomy = canvas.height > ROOMY_FELT + 6
        top, margin, count = (2, 5, len(cards)) if roomy else (1, 2, len(cards))
        if count <= 5:
            regions = seat_row(canvas.width, count, top, 5 if roomy else 3, margin)
        else:
            tall, first = 4 if roomy else 3, (count + 1) // 2
            regions = seat_row(canvas.width, first, top, tall, margin)
            regions += seat_row(canvas.width, count - first, top + tall, tall, margin)
        places = dict(zip(cards, regions, strict=True))
        for seat, place in places.items():
            seats.draw_seat(canvas.window(*place), self.board.frame, seat, cards[seat])
        return places

    def _hand_in_the_middle(self) -> tuple[ShownHand | None, bool]:
        """And whether it has won."""
        shown, awards = self.shown(), seats.awards_in(self.board.view)
        winners = [hand for award in awards for hand in reversed(shown) if hand.seat in award.shares]
        return self.turning() or next(iter(winners or shown[-1:]), None), bool(winners)

    def _draw_banner(self, canvas: Canvas, winner: ShownHand | None) -> None:
        view = self.board.view
        if not winner:
            draw_lettering(canvas, "No winner" if view.result else "Showdown", "muted" if view.result else "text")
        elif winner.title:
            draw_lettering(canvas, winner.title, "shift")
        elif len(seats.awards_in(view)[0].shares) > 1:
            draw_lettering(canvas, "Split pot", "accent")
        else:
            draw_lettering(canvas, view.voice.does(winner.seat, "win"), "accent")

    def _draw_hand(self, canvas: Canvas, hand: ShownHand, won: bool, card_width: int) -> None:
        turned = self.board.model.progress if self.turning() else 1
        wanted = len(hand.faces) * (card_width + 1) - 1
        side = min(max(canvas.width - wanted - 1, 8), 11) if self.board.narrow else SCORE_WIDTH
        with_face = canvas.height >= SMALL[1] and canvas.width - side - FACE_WIDTH - 2 >= min(wanted, 33)
        face = FACE_WIDTH + 1 if with_face else 0
        room = min(wanted, canvas.width - side - face - 1)
        x = (canvas.width - face - room - side - 1) // 2
        if with_face:
            self._draw_face(canvas.window(x, (canvas.height - 7) // 2, FACE_WIDTH, 7), hand, won, turned)
        _draw_turning(canvas.window(x + face, 0, room, canvas.height), hand.faces, card_width, turned)
        score = canvas.window(x + face + room + 1, 0, side, canvas.height)
        if not with_face:
            score.centre(0, (self.board.view.voice.who(hand.seat), "text bold"))
            score = score.window(0, 1, side, score.height - 1)
        if turned == 1:
            words = wrap(hand.words, side)
            draw_lettering(score.window(0, 0, side, score.height - len(words)), hand.score, hand.ink)
            for y, line in enumerate(words, score.height - len(words)):
                score.centre(y, (line, f"{hand.ink} bold"))

    def _draw_face(self, canvas: Canvas, hand: ShownHand, won: bool, turned: float) -> None:
        night = self.board.night
        player = night.player(night.sitting[hand.seat - 1])
        canvas.window(0, 0, FACE_WIDTH, 7).portrays(player.id)
        mood = portraits.Mood.GLAD if won else portraits.Mood.CALM
        if hand.ink == "bad" and turned == 1:
            mood = portraits.Mood.HURT
        portraits.draw_reaction(canvas.window(0, 0, FACE_WIDTH, 6), player.name if player.bot else "", mood, 0)
        canvas.centre(6, (fit(self.board.view.voice.who(hand.seat), FACE_WIDTH), "text bold"))

    def _draw_foot(self, canvas: Canvas, foot: Region) -> list[Offset]:
        """The pots, with who won what between them. Returns where the pots lie."""
        view, pots, strip = self.board.view, self.pots(), canvas.window(*foot)
        if self.board.narrow:
            if seats.awards_in(view):
                seats.draw_verdict(strip, view)
            else:
                strip.centre(1, *(span for pot in pots for span in pot.spans()))
            return [Offset(foot.width * part // 3, foot.y + 1) for part in (1, 2)]
        margin = 3 if foot.height < 6 else 6
        lefts = (margin, foot.width - margin - POT_WIDTH)
        for x, pot in zip(lefts, pots, strict=False):
            if pot.amount:
                draw_pot(strip.window(x, 0, POT_WIDTH, foot.height - (foot.height > 4)), pot, view.setup.ante)
        left, right = (margin + POT_WIDTH if pot.amount else margin for pot in (pots[0], pots[-1]))
        edge, top = max(left, right), 1 if foot.height > len(seats.awards_in(view)) * 2 else 0
        seats.draw_verdict(strip.window(edge, top, foot.width - 2 * edge, foot.height - top), view)
        return [Offset(x + POT_WIDTH // 2, foot.y + 1) for x in lefts]

    def _draw_chips(self, canvas: Canvas, places: dict[int, Region], pots: list[Offset]) -> None:
        progress, moving = self.board.model.progress, self.board.moving
        spots = {seat: Offset(*map(int, place.center)) for seat, place in places.items()}
        for seat, amount, pot in self.paying():
            fly_chips(canvas, spots[seat], pots[pot], amount, progress)
        if isinstance(moving, Awarded):
            ways = [(spots[seat], share) for seat, share in moving.shares.items()] or [(pots[1], moving.amount)]
            for end, amount in ways:
                fly_chips(canvas, pots[0], end, amount, progress)


def _draw_turning(canvas: Canvas, faces: Sequence[Face], width: int, turned: float) -> None:
    """The cards turn over one after another, each narrowing to its edge on the way."""
    starts = fan(len(faces), canvas.width, width)
    if len(starts) > 1 and starts[1] < 5:
        seats.draw_fan(canvas, [face if place < turned * len(faces) else None for place, face in enumerate(faces)])
        return
    for place, (x, face) in enumerate(zip(starts, faces, strict=True)):
        way = min(max(turned * len(faces) - place, 0), 1)
        if way == 1:
            covered = place + 1 < len(starts) and starts[place + 1] - x < width - 1
            draw_card(canvas.window(x, 0, width, canvas.height), face, covered=covered)
            continue
        inset = round((1 - abs(1 - 2 * way)) * (width - 3) / 2)
        card = canvas.window(x + inset, 0, width - 2 * inset, canvas.height)
        if way < 0.5:
            draw_back(card)
        else:
            card.fill("card")
