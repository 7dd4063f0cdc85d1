"""Every seat's tokens, with what they do, and the cards that this round has discarded."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from sabacc_tui.games.kessel import words
from sabacc_tui.games.kessel.rules.cards import Deck
from sabacc_tui.games.kessel.rules.steps import Token
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.cards import INKS
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.play.board import Pane

# The most that one meaning takes on a phone.
MEANING_ROWS = 2


def _holders(names: Sequence[str], width: int) -> str:
    """All the names if they fit, and otherwise the first and a count."""
    everyone = ", ".join(names)
    if len(names) == 1 or fit(everyone, width) == everyone:
        return fit(everyone, width)
    return f"{fit(names[0], width - 3)} +{len(names) - 1}"


class TokenList(Pane[KesselBoard]):
    # A phone has room for one token's meaning at a time.
    _opened: Token | None = None
    _page = 0

    def _open(self, token: Token) -> None:
        self._opened = token
        self.repaint()

    def _turn_page(self) -> None:
        self._page += 1
        self.repaint()

    def _on_this_page(self, canvas: Canvas, tokens: Sequence[Token], rows: int) -> Sequence[Token]:
        """With more than there are rows for, the last row leads to the rest."""
        if len(tokens) <= rows:
            return tokens
        size = max(rows - 1, 1)
        pages = ceil(len(tokens) / size)
        page = self._page % pages
        canvas.centre(canvas.height - 1, (f"Page {page + 1} of {pages}: tap for more ▼", "accent bold"))
        canvas.on_click(self._turn_page, y=canvas.height - 1)
        return tokens[page * size :][:size]

    def paint(self, canvas: Canvas) -> None:
        view, narrow = self.board.view, self.board.narrow
        inside = canvas.frame("Tap a token to see what it does" if narrow else "Discards and tokens")
        y = 0
        for deck in Deck:
            discards = " ".join(map(words.sign, view.discards[deck]))
            y = inside.flow(y, (f"{words.MARKS[deck]} {deck.title():<6}", f"{INKS[deck]} bold"), (discards, "text"))
        if rules := words.rules_in_force(view):
            y = inside.flow(y, (" · ".join(rule.text for rule in rules), "shift bold"))
        holders = {token: [seat for seat in view.order if token in view.places[seat].tokens] for token in Token}
        held = {token: seats for token, seats in holders.items() if seats}
        if not held:
            inside.put(0, y + 1, "Nobody has a token.", "muted")
        beside = not narrow and inside.height - y < 2 * len(held)
        rows = inside.height - y - (MEANING_ROWS if narrow else 0)
        for token in self._on_this_page(inside, list(held), rows):
            seats = held[token]
            inside.put(0, y, token.label, "shift bold")
            names = [view.voice.who(seat) for seat in sorted(seats, key=lambda seat: seat != view.seat)]
            ink = "accent" if view.seat in seats else "text"
            inside.put(19, y, _holders(names, 11 if beside else inside.width - 19), ink)
            if beside:
                inside.put(31, y, fit(MEANINGS[token], inside.width - 31), "muted")
            inside.on_click(partial(self._open, token), y=y)
            y += 1
            if not beside and (token is self._opened or not narrow):
                y = inside.window(2, 0, inside.width - 2, inside.height).flow(y, (MEANINGS[token], "muted"))
