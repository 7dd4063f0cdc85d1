"""Seats round the felt, for any game that is played on it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region

from sabacc_tui.cardkit.stakes import SABACC_POT, Awarded
from sabacc_tui.engine.bout import View
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import capital, signed
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, span_width, wrap
from sabacc_tui.ui.paint.cards import Face, draw_back, draw_small
from sabacc_tui.ui.paint.felt import seat_regions
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.portraits import WIDTH, draw_portrait, has_portrait
from sabacc_tui.ui.play.ledger import credits_now
from sabacc_tui.ui.play.timing import Moment, seat_moment

PLATE = mix("felt", "background", 0.6)


class SeatCards(NamedTuple):
    """What lies before a seat."""

    # None for a card that is face down.
    faces: Sequence[Face | None]
    caption: Span
    out: bool = False


def rivals(view: View) -> list[int]:
    """Every seat but the viewer's, in the order of play from their left."""
    count = len(view.setup.seats)
    return [((view.seat or 0) + step) % count + 1 for step in range(count - 1 if view.seat else count)]


def seat_places(canvas: Canvas, view: View) -> dict[int, Region]:
    others = rivals(view)
    return dict(zip(others, seat_regions(canvas.width, canvas.height, len(others)), strict=True))


def _credits(frame: Frame, seat: int) -> str:
    return f"{credits_now(frame)[frame.night.sitting[seat - 1]]:,}"


def has_left(frame: Frame, seat: int) -> bool:
    """A bot that is broke leaves its seat empty."""
    return not frame.view.setup.seats[seat - 1].credits and bool(frame.night.player(frame.night.sitting[seat - 1]).bot)


def draw_if_empty(plate: Canvas, frame: Frame, seat: int) -> bool:
    if empty := has_left(frame, seat):
        plate.centre(0, ("empty seat", "muted"))
    return empty


def draw_seat(canvas: Canvas, frame: Frame, seat: int, cards: SeatCards) -> list[Canvas]:
    """A name plate, cards and a caption. Returns where each card lies."""
    draw_name_plate(canvas, frame, seat, cards.out)
    if has_left(frame, seat):
        return []
    canvas.centre(canvas.height - 1, cards.caption)
    hand = canvas.window(0, 1, canvas.width, canvas.height - 2)
    if _width(cards.faces, 1) <= canvas.width - WIDTH - 1 - (canvas.width - 2 * WIDTH) // 3:
        hand = beside_portrait(hand, frame, seat, cards.out)
    return draw_fan(hand, cards.faces)


def row_height(seats: int, rows: int) -> int:
    return min(max(rows // seats, 1), 3)


def draw_rows(canvas: Canvas, frame: Frame, hands: Mapping[int, SeatCards]) -> dict[int, Region]:
    """For a phone: a row for each seat, or two seats to a row if they must. Returns where each one's cards lie."""
    columns = 1 if len(hands) <= canvas.height else 2
    tall, wide = row_height(len(hands), canvas.height), canvas.width // columns
    places = {}
    for number, (seat, cards) in enumerate(hands.items()):
        x, y = number % columns * wide, number // columns * tall
        row = canvas.window(x, y, wide, tall)
        if has_left(frame, seat):
            draw_name_plate(row.window(0, 0, 14 if columns > 1 else 17, 1), frame, seat, cards.out)
            places[seat] = Region(x, y, wide, 1)
            continue
        if columns > 1:
            draw_name_plate(row.window(0, 0, 14, 1), frame, seat, cards.out)
            row.put(14, 0, fit(cards.caption[0], wide - 14), cards.caption[1])
            places[seat] = Region(x, y, wide, 1)
            continue
        draw_name_plate(row.window(0, 0, 17, 1), frame, seat, cards.out)
        if tall == 1:
            # Small cards would run into those of the next row.
            end = row.right(wide - 1, 0, (fit(cards.caption[0], 16), cards.caption[1]))
            spot = Region(18, 0, min(end - 19, _width(cards.faces, 2)), 1)
            _draw_values(row.window(18, 0, end - 19, 1), cards.faces)
        else:
            row.put(1, 1, fit(cards.caption[0], 16), cards.caption[1])
            if tall > 2:
                beside_portrait(row.window(18, 0, 2 * WIDTH + 1, tall), frame, seat, cards.out)
            left = 19 + WIDTH if tall > 2 else 18
            spot = Region(left, 0, min(wide - 1 - left, _width(cards.faces, 3)), tall - 1)
            draw_fan(row.window(*spot), cards.faces)
        places[seat] = spot.translate((x, y))
    return places


def put_seat_name(canvas: Canvas, frame: Frame, seat: int, name: str, ink: str) -> None:
    """A name, and after it a mark if its owner has gone or is sitting out."""
    where = frame.night.whereabouts(frame.night.player(frame.night.sitting[seat - 1]))
    mark = where and (" gone" if where == "gone" else " away")
    x = canvas.put(0, 0, fit(name, canvas.width - len(mark)), f"{ink} bold")
    canvas.put(x, 0, mark, ink if ink == "background" else "bad")


def draw_name_plate(canvas: Canvas, frame: Frame, seat: int, out: bool) -> None:
    view, plate = frame.view, canvas.window(0, 0, canvas.width, 1)
    if draw_if_empty(plate, frame, seat):
        return
    plate.portrays(frame.night.sitting[seat - 1])
    to_move = seat in view.waiting_for
    plate.fill("accent" if to_move else PLATE)
    ink = "background" if to_move else "muted" if out else "text"
    dealer = [("D", f"{ink} bold reverse"), (" ", ink)] if seat == view.setup.dealer else []
    name, figures = view.voice.names[seat], [*dealer, (_credits(frame, seat), ink if to_move or out else "accent")]
    # The margins go before any of the name does.
    margin = int(span_width([(name, ""), *figures]) + 3 <= plate.width)
    end = plate.right(plate.width - margin, 0, *figures)
    x = plate.put(0, 0, "▸" if to_move else " " * margin, ink)
    put_seat_name(plate.window(x, 0, end - x - (0 if dealer else 1), 1), frame, seat, name, ink)


def beside_portrait(canvas: Canvas, frame: Frame, seat: int, out: bool) -> Canvas:
    """Draw a patron's face if there is room, and return what is left for their cards."""
    player = frame.night.player(frame.night.sitting[seat - 1])
    if not (player.bot and has_portrait(player.name)) or canvas.height < 2 or canvas.width < 2 * WIDTH + 1:
        return canvas
    margin = (canvas.width - 2 * WIDTH) // 3
    draw_portrait(face := canvas.window(margin, 0, WIDTH, canvas.height), player.name, faded=out)
    face.portrays(player.id)
    return canvas.window(margin + WIDTH + 1, 0, canvas.width - margin - WIDTH - 1, canvas.height)


def _width(faces: Sequence[Face | None], back: int) -> int:
    """With a gap after each card but the last, and backs of this width."""
    down, in_field = faces.count(None), bool(faces and faces[0] and faces[0].locked)
    return max(4 * (len(faces) - down) + (back + 1) * down - 1, 0) + 2 * in_field


def _draw_values(canvas: Canvas, faces: Sequence[Face | None]) -> None:
    """Cards as a line of text."""
    back, down = ("▆▆ " if canvas.palette.has_pixels else "▒▒ ", mix("card_back", "accent", 0.2)), faces.count(None)
    backs = [back] * down if _width(faces, 2) <= canvas.width or not down else [back, (f"×{down} ", "text")]
    values = [
        (f"[{signed(face.value)}] ", "shift bold") if face.locked else (f"{signed(face.value)} ", "text bold")
        for face in filter(None, faces)
    ]
    canvas.flow(0, *values, *backs)


def draw_fan(canvas: Canvas, faces: Sequence[Face | None]) -> list[Canvas]:
    """Small cards, centred, with None for one that is face down. They never touch. Returns where each lies."""
    back = next((width for width in (3, 2, 1) if _width(faces, width) <= canvas.width), 0)
    if not back:
        _draw_values(canvas, faces)
        return []
    cards, x = [], (canvas.width - _width(faces, back)) // 2 + any(face and face.locked for face in faces)
    for face in faces:
        cards.append(card := canvas.window(x, 0, 3 if face else back, canvas.height))
        if face:
            draw_small(card, face)
            for y in range(canvas.height if face.locked else 0):
                for edge in (x - 1, x + card.width):
                    canvas.put(edge, y, "║", "shift bold")
        else:
            draw_back(card)
        x += card.width + 1
    return cards


def draw_my_plate(canvas: Canvas, frame: Frame, caption: Span) -> None:
    """The player's own name and credits, on the near rail."""
    view = frame.view
    if not view.seat:
        return
    lit = view.my_move
    ink = "background" if lit else "text"
    spans = [(f"{' ▸' if lit else ' '} {fit(view.voice.names[view.seat], 20)}  ", f"{ink} bold")]
    if view.seat == view.setup.dealer:
        spans += [("D", f"{ink} bold reverse"), (" ", ink)]
    spans.append((f"{_credits(frame, view.seat)} credits  ", ink if lit else "accent bold"))
    if caption[0] and not lit:
        spans.append((f"{caption[0]}  ", caption[1]))
    canvas.centre(canvas.height - 1, *spans, paper="accent" if lit else "panel")


def my_credits(frame: Frame) -> list[Span]:
    """The player's plate in brief, for a phone."""
    view = frame.view
    if not view.seat:
        return []
    dealer = [("D", "text bold reverse"), (" ", "text")] if view.seat == view.setup.dealer else []
    return [*dealer, (f"{fit(view.voice.names[view.seat], 8)} ", "text"), (_credits(frame, view.seat), "accent bold")]


def awards_in(view: View) -> list[Awarded]:
    return [event for event in view.log if isinstance(event, Awarded)]


def draw_verdict(canvas: Canvas, view: View) -> None:
    """Who won what, each with its reason as far as there is room."""
    width = canvas.width
    blocks = [(wrap(won.headline(view.voice), width), wrap(capital(won.why), width)) for won in awards_in(view)]
    spare, y = canvas.height - sum(len(headline) for headline, _ in blocks), 0
    for headline, why in blocks:
        lines = [(line, "accent bold") for line in headline]
        if len(why) <= spare:
            spare -= len(why)
            lines += [(line, "text") for line in why]
        for line in lines:
            canvas.centre(y, line)
            y += 1


def pot_moments(frame: Frame, award: Awarded) -> list[Moment]:
    """Taking the Sabacc pot is worth one."""
    if award.pot != SABACC_POT or not award.shares:
        return []
    seat = next((seat for seat in award.shares if seat == frame.view.seat), min(award.shares))
    return [seat_moment(frame, seat, "Sabacc pot", f"{award.headline(frame.view.voice)}!", pours=award.shares[seat])]
