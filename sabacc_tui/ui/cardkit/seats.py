"""Seats round the felt, for any game that is played on it."""

from collections.abc import Sequence

from textual.geometry import Region

from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.engine.bout import View
from sabacc_tui.table.frames import Frame
from sabacc_tui.text import capital
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, wrap
from sabacc_tui.ui.paint.cards import Face, draw_back, draw_small, fan
from sabacc_tui.ui.paint.felt import seat_regions
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.portraits import WIDTH, draw_portrait, has_portrait
from sabacc_tui.ui.play.ledger import credits_now

PLATE = mix("felt", "background", 0.6)


def seat_places(canvas: Canvas, view: View) -> dict[int, Region]:
    """Where each seat but the viewer's is drawn."""
    count = len(view.setup.seats)
    others = [(view.seat or 0) + step for step in range(count - 1 if view.seat else count)]
    regions = seat_regions(canvas.width, canvas.height, len(others))
    return {seat % count + 1: region for seat, region in zip(others, regions, strict=True)}


def _credits(frame: Frame, seat: int) -> str:
    return f"{credits_now(frame)[frame.night.sitting[seat - 1]]:,}"


def draw_name_plate(canvas: Canvas, frame: Frame, seat: int, out: bool) -> None:
    view, plate = frame.view, canvas.window(0, 0, canvas.width, 1)
    to_move = seat in view.waiting_for
    plate.fill("accent" if to_move else PLATE)
    ink = "background" if to_move else "muted" if out else "text"
    dealer = [("D", f"{ink} bold reverse"), (" ", ink)] if seat == view.setup.dealer else []
    end = plate.right(plate.width - 1, 0, *dealer, (_credits(frame, seat), ink if to_move or out else "accent"))
    plate.write(0, 0, ("▸" if to_move else " ", ink), (fit(view.voice.names[seat], end - 2), f"{ink} bold"))


def beside_portrait(canvas: Canvas, frame: Frame, seat: int, out: bool) -> Canvas:
    """Draw a patron's face if there is room, and return what is left for their cards."""
    player = frame.night.player(frame.night.sitting[seat - 1])
    if not (player.bot and has_portrait(player.name)) or canvas.height < 2 or canvas.width < 2 * WIDTH + 1:
        return canvas
    margin = (canvas.width - 2 * WIDTH) // 3
    draw_portrait(canvas.window(margin, 0, WIDTH, canvas.height), player.name, faded=out)
    return canvas.window(margin + WIDTH + 1, 0, canvas.width - margin - WIDTH - 1, canvas.height)


def draw_fan(canvas: Canvas, faces: Sequence[Face | None]) -> list[Canvas]:
    """A rival's cards, centred, with None for one that is face down. Returns where each lies."""
    starts = fan(len(faces), canvas.width, 3)
    cards = [canvas.window((canvas.width - starts[-1] - 3) // 2 + x, 0, 3, canvas.height) for x in starts]
    for card, face in zip(cards, faces, strict=True):
        if face:
            draw_small(card, face)
        else:
            draw_back(card)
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
