"""Painting a seat, in whatever shape it is given."""

from collections.abc import Sequence

from sabacc_tui.description.table import Phrase, SeatDescription
from sabacc_tui.ui.cardkit.cards import CardPainter, row_width
from sabacc_tui.ui.cardkit.inks import INKS, brief_span, chips, fitted, in_one_line, ink_of, span
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas, Span, cell_len, fit, span_width
from sabacc_tui.ui.paint.palette import mix

PLATE = mix("felt", "background", 0.6)
# A seat this wide, with fewer than three rows, has its plate at the left. One this wide can have a large face.
ROW_WIDTH, LARGE_FACE_WIDTH = 38, 30


def draw_seat(canvas: Canvas, seat: SeatDescription, cards: CardPainter, most_notes: int, mark: str) -> list[Canvas]:
    """Draw a seat as a block or as a row. A `mark` picks it out. Returns where each card that is face down lies."""
    as_row = canvas.height == 1 or (canvas.height == 2 and canvas.width >= ROW_WIDTH)
    plate = canvas.width
    if as_row:
        tight = 14 if seat.chips is None else 11
        plate = min(17 if canvas.width >= ROW_WIDTH else tight, plate)
    _draw_plate(canvas.window(0, 0, plate, 1), seat, mark)
    if seat.empty:
        return []
    if as_row:
        return _draw_row(canvas, plate, seat, cards)
    return _draw_block(canvas.window(0, 1, canvas.width, canvas.height - 1), seat, cards, most_notes)


def _draw_plate(plate: Canvas, seat: SeatDescription, mark: str) -> None:
    if seat.empty:
        plate.centre(0, ("empty seat", "muted"))
        return
    plate.portrays(seat.player.id)
    lit, absence = seat.to_move or mark, seat.absence and f" {seat.absence}"
    if lit:
        plate.fill("shift" if mark else "accent")
        ink = "background"
    else:
        plate.fill(PLATE)
        ink = "muted" if seat.out else "text"
    gold = "accent" if ink == "text" else ink
    figures = [*_dealer_button(seat, ink), (f"{seat.credits:,}", gold)]
    if seat.chips is not None:
        room = 0 if absence else plate.width - min(len(seat.name), 6) - 5
        figures = [(f"{chips(seat.chips, room)} " if room > 2 else "", gold), (str(seat.chips), f"{ink} bold")]
    # The margins go before any of the name does.
    margin = int(span_width([(seat.name, ""), *figures]) + 3 <= plate.width)
    end = plate.right(plate.width - margin, 0, *figures) - (0 if seat.dealer else 1)
    x = plate.put(0, 0, mark or ("▸" if lit else " " * margin), ink)
    x = plate.put(x, 0, fit(seat.name, end - x - len(absence)), f"{ink} bold")
    plate.put(x, 0, absence, ink if lit else "bad")


def _dealer_button(seat: SeatDescription, ink: str) -> list[Span]:
    return [("D", f"{ink} bold reverse"), (" ", ink)] if seat.dealer else []


def stake(seat: SeatDescription, brief: bool = False) -> list[Span]:
    """The chips that a seat has staked."""
    if not seat.staked:
        return []
    if brief:
        return [(f" +{seat.staked}", "shift")]
    return [
        (" · pot " if seat.caption.text else " pot ", "muted"),
        (chips(seat.staked) if seat.staked <= 3 else f"●{seat.staked}", "shift"),
    ]


def _caption(seat: SeatDescription, width: int) -> list[Span]:
    """What a seat did, has staked and is, as fully as there is room."""
    badge = [(" ", "text"), (seat.badge, "shift bold reverse")] if seat.badge else []
    least = cell_len(seat.caption.shortest)
    for extras in ([*stake(seat), *badge], [*stake(seat, brief=True), *badge], stake(seat, brief=True), []):
        if least + span_width(extras) <= width:
            break
    return [span(seat.caption, width - span_width(extras)), *extras]


def _draw_notes(canvas: Canvas, notes: Sequence[Phrase], centred: bool) -> None:
    """One to a row if there are rows, and otherwise all in one."""
    if len(notes) > canvas.height:
        notes = [Phrase(in_one_line(notes, canvas.width), notes[0].tone)]
    for y, note in enumerate(notes):
        if centred:
            canvas.centre(y, (fitted(note, canvas.width), INKS[note.tone]))
        else:
            canvas.put(0, y, fitted(note, canvas.width), INKS[note.tone])


def _draw_row(canvas: Canvas, plate: int, seat: SeatDescription, cards: CardPainter) -> list[Canvas]:
    rest = canvas.window(plate + 1, 0, canvas.width - plate - 2, 1)
    if canvas.width < ROW_WIDTH:
        # In a crowd, what a showdown cost says more than what the hand was.
        if outcome := next((note for note in seat.notes if note.text and seat.cards and seat.cards[0].face_up), None):
            rest.right(rest.width + 1, 0, brief_span(outcome, rest.width))
        canvas.write(plate, 0, *_caption(seat, canvas.width - plate - (3 if outcome else 0)))
        return []
    notes, hidden = seat.notes, not any(card.face_up for card in seat.cards)
    if canvas.height > 1:
        _draw_notes(canvas.window(1, 1, canvas.width - 2, 1), notes, centred=False)
        notes = ()
    if seat.chips is not None and hidden:
        # Backs that never vary say less than tokens do.
        end = rest.write(0, 0, *_caption(seat, 20 if seat.badge else 16)) + 1
        rest.right(rest.width, 0, (in_one_line(notes, rest.width - end), "shift"))
        return []
    end = rest.width
    for note in notes:
        rest.right(end, 0, (note.shortest, ink_of(note)))
        end -= 4
    end = rest.right(end, 0, *_caption(seat, 16))
    line = rest.window(0, 0, end - 1, 1)
    cards.draw_line(line, seat.cards)
    return [line.window(0, 0, row_width(seat.cards, back=2), 1)] if not all(c.face_up for c in seat.cards) else []


def _draw_block(canvas: Canvas, seat: SeatDescription, cards: CardPainter, most_notes: int) -> list[Canvas]:
    """Under the plate: a face and cards, the caption, and the notes. Notes with no room there replace the backs."""
    hidden = not any(card.face_up for card in seat.cards)
    large = canvas.width >= LARGE_FACE_WIDTH and canvas.height > 2 * portraits.HEIGHT
    if large:
        least = 2 * portraits.HEIGHT
    else:
        least = portraits.HEIGHT if hidden and most_notes > 1 else 1
    below = most_notes if canvas.height - 1 - most_notes >= least else 0
    body = canvas.window(0, 0, canvas.width, canvas.height - 1 - below)
    canvas.centre(body.height, *_caption(seat, canvas.width))
    beside = () if below or not hidden else seat.notes
    _draw_notes(canvas.window(0, body.height + 1, canvas.width, below), seat.notes if below else (), centred=True)
    face = portraits.WIDTH * (2 if large else 1)
    margin = min(max((canvas.width - 2 * face) // 3, 0), 0 if beside else 2)
    if seat.out and not seat.cards:
        margin = (canvas.width - face) // 2
    rest = body.window(margin + face + 1, 0, body.width - margin - face - 1, body.height)
    if body.height > 1 and rest.width >= row_width(seat.cards) and (large or portraits.has_portrait(patron(seat))):
        draw_face(body.window(margin, 0, face, body.height), seat, portraits.Mood.CALM, faded=seat.out)
        body = rest
    if beside:
        _draw_notes(body.window(0, max((body.height - len(beside)) // 2, 0), body.width, body.height), beside, False)
        return []
    return cards.draw_row(body, seat.cards)


def patron(seat: SeatDescription) -> str:
    """Whose face a seat has, or nothing for a person."""
    return seat.player.name if seat.player.bot else ""


def draw_face(canvas: Canvas, seat: SeatDescription, mood: portraits.Mood, faded: bool = False) -> None:
    """Draw a seat's face as large as the canvas allows."""
    canvas.portrays(seat.player.id)
    if canvas.width < 2 * portraits.WIDTH or canvas.height < 2 * portraits.HEIGHT:
        portraits.draw_portrait(canvas, patron(seat), faded)
    else:
        portraits.draw_reaction(canvas, patron(seat), mood, 0, faded)


def draw_my_plate(canvas: Canvas, seat: SeatDescription) -> None:
    """Draw the player's own name and credits on the near rail."""
    ink = "background" if seat.to_move else "text"
    spans = [(f"{' ▸' if seat.to_move else ' '} {fit(seat.name, 20)}  ", f"{ink} bold"), *_dealer_button(seat, ink)]
    if seat.chips is None:
        spans.append((f"{seat.credits:,} credits  ", ink if seat.to_move else "accent bold"))
    if seat.caption.text and not seat.to_move:
        spans.append((f"{seat.caption.text}  ", ink_of(seat.caption)))
    if seat.badge:
        spans.append((f"{seat.badge}  ", ink if seat.to_move else "shift bold"))
    canvas.centre(canvas.height - 1, *spans, paper="accent" if seat.to_move else "panel")


def my_credits(seat: SeatDescription | None) -> list[Span]:
    """The player's plate in brief, for a phone."""
    if not seat:
        return []
    return [*_dealer_button(seat, "text"), (f"{fit(seat.name, 8)} ", "text"), (f"{seat.credits:,}", "accent bold")]
