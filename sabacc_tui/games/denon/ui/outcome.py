"""The outcome: every seat along the top, and one hand at a time below, with its dice and what they did."""

from functools import partial
from typing import NamedTuple

from textual.geometry import Offset, Region

from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.rounds import History, deal
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.dice import Die, dealt_dice, draw_dice, round_dice
from sabacc_tui.games.denon.ui.faces import faces
from sabacc_tui.games.denon.ui.felt import seat_cards, seat_rows
from sabacc_tui.games.denon.ui.words import dice_words, lock_words
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.cardkit.pots import Pot, fly_chips
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, fit, wrap
from sabacc_tui.ui.paint.cards import SMALL, draw_back, draw_card
from sabacc_tui.ui.paint.felt import draw_felt
from sabacc_tui.ui.paint.lettering import draw_lettering
from sabacc_tui.ui.play.board import Pane

FACE_WIDTH = 2 * portraits.WIDTH
# The columns for the deal and the two rounds, each with a gap after it.
COLUMNS, PHONE_COLUMNS = (22, 22, 15), (14, 17, 12)
# The fewest rows for one hand, and for who won under it.
HAND_ROWS, PHONE_HAND_ROWS, VERDICT_ROWS = 9, 8, 2
TALL = 28


class Throw(NamedTuple):
    """The deal or a round."""

    name: str
    dice: list[Die]
    net: int
    words: str
    lock: str = ""
    ink: str = "text"


def throws(history: History, exposed: bool) -> list[Throw]:
    held = deal(history.dealt)
    told = [Throw("Deal", dealt_dice(history), held.net, f"{held}.")]
    for played in history.rounds:
        ink = "bad" if played.status is not Status.IN else "shift" if played.erased else "text"
        words = dice_words(played)
        if exposed and played is history.rounds[-1]:
            words, ink = f"{words} Exposed by a tie!", "bad"
        told.append(Throw(played.name, round_dice(played), played.after.net, words, lock_words(played), ink))
    return told


class Spotlight(NamedTuple):
    seat: int
    history: History
    # How far its dice have been rolled again for all to see, from 0 to 1.
    progress: float


class Outcome(Pane[DenonBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        draw_felt(canvas)
        narrow, hand = self.board.narrow, self._spotlight()
        places = self._draw_seats(canvas, hand)
        top, margin = max(place.bottom for place in places.values()), 1 if narrow else (canvas.width - 74) // 2
        bottom = canvas.height - (0 if narrow else 2 if canvas.height >= TALL else 1)
        foot = 1 if narrow and bottom - top < PHONE_HAND_ROWS + VERDICT_ROWS else VERDICT_ROWS
        middle = canvas.window(margin, top, canvas.width - 2 * margin, bottom - top - foot)
        if not hand:
            self._draw_waiting(middle)
        elif narrow:
            self._draw_on_a_phone(middle, hand)
        else:
            self._draw_middle(middle, hand)
        self._draw_verdict(canvas.window(margin, bottom - foot, middle.width, foot))
        if isinstance(award := self.board.moving, Awarded):
            for seat, share in award.shares.items():
                end = Offset(*map(int, places[seat].center))
                fly_chips(canvas, Offset(canvas.width // 2, bottom - 1), end, share, self.board.model.progress)

    def _spotlight(self) -> Spotlight | None:
        board = self.board
        if isinstance(turning := board.moving, events.Shown):
            return Spotlight(turning.seat, turning.history, board.model.progress)
        return Spotlight(seat, board.view.shown[seat], 1) if (seat := board.looking_at) else None

    def _draw_seats(self, canvas: Canvas, hand: Spotlight | None) -> dict[int, Region]:
        board, view = self.board, self.board.view
        cards = {seat: seat_cards(view, seat) for seat in view.setup.names}
        if board.narrow:
            spare = canvas.height - PHONE_HAND_ROWS - VERDICT_ROWS
            rows = canvas.window(0, 0, canvas.width, len(cards) if len(cards) <= spare else (len(cards) + 1) // 2)
            spots = seats.draw_rows(rows, board.frame, cards)
            wide = canvas.width if rows.height == len(cards) else canvas.width // 2
            places = {seat: Region(spot.x // wide * wide, spot.y, wide, 1) for seat, spot in spots.items()}
        else:
            low = Region(2, 1, canvas.width - 4, canvas.height - HAND_ROWS - VERDICT_ROWS - 2)
            area, tallest = (Region(5, 2, canvas.width - 10, 8), 5) if canvas.height >= TALL else (low, 2)
            places = dict(zip(cards, seat_rows(area, len(cards), tallest), strict=True))
            for seat, place in places.items():
                spot = canvas.window(*place)
                seats.draw_name_plate(spot, board.frame, seat, cards[seat].out)
                if seats.has_left(board.frame, seat):
                    continue
                spot.portrays(board.night.sitting[seat - 1])
                face = spot.window((spot.width - portraits.WIDTH) // 2, 1, portraits.WIDTH, spot.height - 2)
                portraits.draw_portrait(face, self._patron(seat), faded=cards[seat].caption[1] == "bad bold")
                spot.centre(spot.height - 1, cards[seat].caption)
        for seat, place in places.items():
            if hand and seat == hand.seat:
                canvas.put(place.x, place.y, "▸", "accent bold")
            if view.result and seat in view.shown:
                self.clickable(canvas, partial(board.look_at, seat), *place)
        return places

    def _draw_waiting(self, canvas: Canvas) -> None:
        board, top = self.board, max(canvas.height // 2 - 4, 0)
        words = "Everyone rolls in secret." if board.view.stake else "Finish nearest to 23 or -23."
        tall = min(canvas.height - 1, 7)
        draw_lettering(canvas.window(0, top, canvas.width, tall), "Outcome" if board.all_done else "Denon", "text")
        canvas.centre(top + tall, ("Worst hand first." if board.all_done else words, "muted"))

    def _draw_middle(self, canvas: Canvas, hand: Spotlight) -> None:
        """Spare rows go to a larger face, then to the cards, and then to a banner."""
        tall = min(canvas.height, HAND_ROWS + 1)
        cards = SMALL[1] if canvas.height - tall >= SMALL[1] else 0
        spare = canvas.height - tall - cards
        banner = min(spare, 6) if spare >= 3 else 0
        top = banner + (spare - banner + 1) // 2
        if banner:
            draw_lettering(canvas.window(0, top - banner, canvas.width, banner), *self._banner(hand))
        self._draw_player(canvas.window(0, top, FACE_WIDTH, tall), hand)
        self._draw_throws(canvas.window(FACE_WIDTH + 1, top, sum(COLUMNS), tall), hand)
        if cards:
            held = faces(hand.history.holding)
            left = max((canvas.width - len(held) * (SMALL[0] + 1) + 1) // 2, FACE_WIDTH + 1)
            for place, face in enumerate(held):
                card = canvas.window(left + place * (SMALL[0] + 1), top + tall - 1, *SMALL)
                if hand.progress < 1:
                    draw_back(card)
                else:
                    draw_card(card, face)

    def _banner(self, hand: Spotlight) -> tuple[str, str]:
        view, voice = self.board.view, self.board.model.voice
        winners = [seat for seat, status in view.statuses.items() if status is Status.WON]
        if not winners:
            return ("No winner", "muted") if view.result else (voice.who(hand.seat), self._ink(hand))
        return "Split pot" if len(winners) > 1 else voice.does(winners[0], "win"), "accent"

    def _patron(self, seat: int) -> str:
        player = self.board.night.player(self.board.night.sitting[seat - 1])
        return player.name if player.bot else ""

    def _ink(self, hand: Spotlight) -> str:
        status = self.board.view.statuses[hand.seat]
        return "accent" if status is Status.WON else "bad" if status in (Status.BOMBED, Status.CAUGHT) else "text"

    def _draw_player(self, canvas: Canvas, hand: Spotlight) -> None:
        patron, ink = self._patron(hand.seat), self._ink(hand)
        canvas.portrays(self.board.night.sitting[hand.seat - 1])
        canvas.window(0, 0, canvas.width, 1).fill(seats.PLATE)
        canvas.centre(0, (self.board.model.voice.who(hand.seat), f"{ink} bold"))
        if canvas.height > HAND_ROWS:
            mood = {"accent": portraits.Mood.GLAD, "bad": portraits.Mood.HURT}.get(ink, portraits.Mood.CALM)
            portraits.draw_reaction(canvas.window(0, 1, FACE_WIDTH, 6), patron, mood, 0)
        else:
            portraits.draw_portrait(canvas.window(4, 2, portraits.WIDTH, portraits.HEIGHT), patron)
        if hand.progress == 1:
            draw_lettering(canvas.window(0, canvas.height - 3, canvas.width, 3), signed(hand.history.holding.net), ink)

    def _draw_throws(self, canvas: Canvas, hand: Spotlight) -> list[Throw]:
        """A column each, as their dice land. Returns those that are over."""
        told = throws(hand.history, exposed=events.Exposed(hand.seat) in self.board.view.log)
        narrow, over = self.board.narrow, []
        x, landed = 0, hand.progress * (sum(len(throw.dice) for throw in told) + 1)
        for throw, width in zip(told, PHONE_COLUMNS if narrow else COLUMNS, strict=False):
            if landed < 0:
                break
            column = canvas.window(x, 0, width if throw.name == "Thunder" else width - 1, canvas.height)
            column.window(0, 0, column.width, 1).fill(seats.PLATE)
            column.put(0 if narrow else 1, 0, throw.name, "muted")
            draw_dice(column.window(0, 1, column.width, 3), throw.dice, landed, small=narrow)
            x, landed = x + width, landed - len(throw.dice)
            if landed >= 0:
                over.append(throw)
                column.right(column.width - 1, 0, (signed(throw.net), f"{throw.ink} bold"))
                if not narrow:
                    words = column.window(0, 0, column.width - 1, column.height)
                    _draw_words(words, 4 if throw.dice else 2, throw.lock, throw.words, throw.ink)
        return over

    def _draw_on_a_phone(self, canvas: Canvas, hand: Spotlight) -> None:
        view = self.board.view
        top = max((canvas.height - PHONE_HAND_ROWS) // 2, 0)
        caption = seat_cards(view, hand.seat).caption if hand.progress == 1 else ("", "text")
        canvas.write(0, top, (f"{fit(self.board.model.voice.who(hand.seat), 28)}  ", "text bold"), caption)
        dice = 4 if canvas.height >= PHONE_HAND_ROWS else 1
        rounds = self._draw_throws(canvas.window(0, top + 1, canvas.width, dice), hand)[1:]
        if rounds:
            words = " ".join(throw.words for throw in rounds)
            _draw_words(canvas, top + 1 + dice, rounds[0].lock, words, rounds[-1].ink)

    def _draw_verdict(self, canvas: Canvas) -> None:
        view = self.board.view
        news = [event for event in view.log if isinstance(event, events.Exposed | events.StakesBack)]
        if seats.awards_in(view):
            seats.draw_verdict(canvas, view)
        elif news:
            for y, line in enumerate(wrap(news[-1].tell(view.voice), canvas.width)):
                canvas.centre(y, (line, "bad bold"))
        elif view.pot and not isinstance(self.board.moving, Awarded):
            canvas.centre(canvas.height - 1, *Pot("pot", view.pot, "accent").spans())


def _draw_words(canvas: Canvas, y: int, lock: str, words: str, ink: str) -> None:
    """What was locked is left out if there is no room for it."""
    whole = f"{lock} {words}".strip()
    canvas.paragraph(y, whole if y + len(wrap(whole, canvas.width)) <= canvas.height else words, ink)
