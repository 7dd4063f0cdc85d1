"""Sand and Blood cards. Sand is pale and marked ▲; Blood is dark and marked ▼."""

from functools import partial

from sabacc_tui.description.table import CardDescription
from sabacc_tui.games.kessel.rules.cards import IMPOSTOR, SYLOP, Card, Deck
from sabacc_tui.games.kessel.words import MARKS, SIGNS, sign
from sabacc_tui.ui.cardkit.cards import CardPainter
from sabacc_tui.ui.paint.canvas import HEAVY, LIGHT, Canvas, Span
from sabacc_tui.ui.paint.cards import HUGE, Art, Face
from sabacc_tui.ui.paint.lettering import draw_number, enlarged
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.paint.pixels import sprite

# For a deck's name on the felt or the background.
INKS = {Deck.SAND: "accent", Deck.BLOOD: "bad"}
_PAPERS = {Deck.SAND: mix("card", "coins", 0.28), Deck.BLOOD: "sabers"}
# Colour tells the decks apart, so neither takes the card back of a theme, a room or a trophy.
_BACKS = {Deck.SAND: "coins", Deck.BLOOD: mix("sabers", "#000000", 0.2)}
ART = {
    SYLOP: Art("...#... .o.#.o. ..###.. ####### ..###.. .o.#.o.", r"\|/", "-*-", "/|\\"),
    IMPOSTOR: Art("..###.. .#####. ##...## #.o.o.# ##...## .##.##.", ".-.", "(?)", "/_\\"),
}


def _blank(canvas: Canvas, paper: str) -> None:
    """With its corners cut."""
    cut = min(canvas.width // 5, 3) if canvas.height > 2 else 0
    for y in range(canvas.height):
        edge = cut if y in (0, canvas.height - 1) else 0
        canvas.put(edge, y, " " * (canvas.width - 2 * edge), "text", paper)
        if edge:
            for x in (edge - 1, canvas.width - edge):
                canvas.put(x, y, "▀" if y else "▄", paper)


def draw_card(canvas: Canvas, card: Card, value: int | None = None) -> None:
    """Of any size. A `value` is what a Sylop or an Impostor has turned out to be worth."""
    deck, width, height, pixels = card.deck, canvas.width, canvas.height, canvas.palette.has_pixels
    paper, mark = _PAPERS[deck], MARKS[deck]
    ink = "card" if deck is Deck.BLOOD else mix("coins", "background" if canvas.palette.dark else "text", 0.35)
    number = card.rank if value is None else value
    words = sign(card) if number == card.rank else f"{sign(card)}={number}"
    if pixels:
        _blank(canvas, paper)
    else:
        canvas.fill(paper)
        if height > 2:
            canvas.frame(ink=ink, edges=LIGHT if deck is Deck.SAND else HEAVY)
    if height == 1:
        canvas.centre(0, (mark + words if len(words) < width else words, f"{ink} bold"))
        return
    if height != 4:
        canvas.put(width // 2, 0, mark, ink)
    if height < 4 or (height == 4 and (width < 7 or not pixels)):
        canvas.centre(height // 2 - (height == 4), (words, f"{ink} bold"))
        canvas.put(width // 2, 3, mark, ink)
        return
    scale = 2 if height >= HUGE[1] and pixels else 1
    middle = canvas.window(0, (height - 3 * scale) // 2, width, 3 * scale)
    if number not in ART:
        draw_number(middle, number, ink)
    elif pixels:
        art = enlarged(ART[number].pixels.split(), scale)
        sprite(middle, (width - 7 * scale) // 2, 0, art, {"#": ink, "o": mix(ink, "accent", 0.6)})
    else:
        for y, line in enumerate(ART[number][1:]):
            middle.centre(y, (line, ink))
    if height < 7:
        canvas.centre(height - 1, (mark + words if card.rank in SIGNS else mark, f"{ink} bold"))
        return
    canvas.put(1, 1, sign(card), f"{ink} bold")
    canvas.put(width - 2, 1, sign(card), f"{ink} bold")
    canvas.centre(height - 2, (card.face if card.rank in SIGNS else deck.upper(), f"{ink} bold"))
    canvas.put(width // 2, height - 1, mark, ink)


def draw_back(canvas: Canvas, deck: Deck) -> None:
    paper, mark, width, height = _BACKS[deck], MARKS[deck], canvas.width, canvas.height
    if not canvas.palette.has_pixels:
        for y in range(height):
            canvas.put(0, y, ("░" if deck is Deck.SAND else "▒") * width, INKS[deck])
        canvas.put(width // 2, height // 2, mark, f"{INKS[deck]} bold")
        return
    _blank(canvas, paper)
    for y in range(1, height - 1) if height > 2 else (height // 2,):
        marks = max((width - 1) // 2 - 1 - abs(y - height // 2), 1)
        canvas.centre(y, (" ".join(mark * marks), mix(paper, "card", 0.5)))


def face(card: Card, value: int | None = None) -> Face:
    return Face(card.rank, card.name, ART[SYLOP], painter=partial(draw_card, card=card, value=value))


class KesselCards(CardPainter):
    def face(self, card: CardDescription) -> Face:
        return face(card.card, card.worth)

    def draw_back(self, canvas: Canvas, card: CardDescription) -> None:
        draw_back(canvas, card.card.deck if isinstance(card.card, Card) else card.card)

    def in_text(self, card: CardDescription) -> Span:
        worth = "" if card.worth in (None, card.card.rank) else f"={card.worth}"
        return MARKS[card.card.deck] + sign(card.card) + worth, f"{INKS[card.card.deck]} bold"
