"""The ranking chart, with a mark where the player's hand stands."""

from sabacc_tui.cardkit.corellian_deck import total
from sabacc_tui.games.spike.rules.ranking import Kind, rank
from sabacc_tui.games.spike.ui.board import SpikeBoard
from sabacc_tui.text import signed
from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.play.board import Pane

# Best first: what each is, and an example.
KINDS = {
    Kind.PURE_SABACC: ("Just the two sylops", (0, 0)),
    Kind.FULL_SABACC: ("Four 10s and a sylop", (10, 10, -10, -10, 0)),
    Kind.FLEET: ("Four alike and a sylop", (3, 3, -3, -3, 0)),
    Kind.YEE_HAA: ("Just a pair and a sylop", (6, -6, 0)),
    Kind.RHYLET: ("Three against a pair", (4, 4, 4, -6, -6)),
    Kind.SQUADRON: ("Just four alike", (8, 8, -8, -8)),
    Kind.GEE_WHIZ: ("1, 2, 3, 4 against a 10", (-1, -2, -3, -4, 10)),
    Kind.STRAIGHT_KHYRON: ("Just four in a row", (2, -3, -4, 5)),
    Kind.BANTHAS_WILD: ("Three alike", (2, 2, 2, -6)),
    Kind.RULE_OF_TWO: ("Two pairs", (1, -1, 7, -7)),
    Kind.PAIR: ("One pair", (4, 4, -8)),
    Kind.SABACC: ("Any other zero", (2, 6, -8)),
    Kind.NULRHEK: ("Not zero: nearest wins", (9, -7)),
}
TIES = (
    "All but a Nulrhek total 0. Ties go to the smaller set, or to plus over minus; then more cards, "
    "the higher plus total, the higher plus card, and a blind draw."
)
# The columns for a row with its example.
_WITH_EXAMPLES = 72


class Chart(Pane[SpikeBoard]):
    def paint(self, canvas: Canvas) -> None:
        cards = self.board.view.cards
        mine = rank(cards).kind if len(cards) > 1 else None
        if canvas.height >= len(KINDS) + 2 and canvas.width >= _WITH_EXAMPLES + 4:
            canvas = canvas.frame("Hands, best first")
        first = max(list(KINDS).index(mine) + 1 - canvas.height, 0) if mine is not None else 0
        for y, (kind, (words, example)) in enumerate(KINDS.items(), -first):
            row = canvas.window(0, y, canvas.width, 1)
            if kind is mine:
                row.fill("accent")
            ink, quiet = ("background bold", "background") if kind is mine else ("text bold", "muted")
            row.write(0, 0, (f"{'▸' if kind is mine else ' '}{y + first + 1:>2} ", quiet), (kind.title, ink))
            if kind is mine:
                words = f"Your hand, at {signed(total(cards))}"
                example = tuple(card.value for card in cards)
            row.put(21, 0, words, quiet)
            if canvas.width >= _WITH_EXAMPLES:
                _draw_example(row.window(47, 0, 25, 1), example)
        if len(KINDS) + 1 + len(wrap(TIES, canvas.width - 2)) <= canvas.height:
            canvas.window(1, 0, canvas.width - 2, canvas.height).paragraph(len(KINDS) + 1, TIES, "muted")


def _draw_example(canvas: Canvas, example: tuple[int, ...]) -> None:
    for place, value in enumerate(example):
        if value > 0:
            ink = "good"
        else:
            ink = "bad" if value else "shift"
        canvas.put(5 * place, 0, f"{signed(value):>3} ", f"{ink} bold", mix("panel", ink, 0.12))
