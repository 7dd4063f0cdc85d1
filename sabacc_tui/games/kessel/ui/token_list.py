"""Every seat's tokens, with what they do, and the cards that this round has discarded."""

from sabacc_tui.games.kessel.rules.cards import Deck
from sabacc_tui.games.kessel.rules.steps import Token
from sabacc_tui.games.kessel.rules.tokens import MEANINGS
from sabacc_tui.games.kessel.ui import words
from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.games.kessel.ui.cards import INKS, MARKS, sign
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.play.board import Pane


class TokenList(Pane[KesselBoard]):
    def paint(self, canvas: Canvas) -> None:
        view, inside = self.board.view, canvas.frame("Discards and tokens")
        y = 0
        for deck in Deck:
            discards = " ".join(map(sign, view.discards[deck]))
            y = inside.flow(y, (f"{MARKS[deck]} {deck.title():<6}", f"{INKS[deck]} bold"), (discards, "text"))
        if rules := words.rules_in_force(view):
            y = inside.flow(y, (" · ".join(rules), "shift bold"))
        holders = {token: [seat for seat in view.order if token in view.places[seat].tokens] for token in Token}
        held = {token: seats for token, seats in holders.items() if seats}
        if not held:
            inside.put(0, y + 1, "Nobody has a token.", "muted")
        two_rows = inside.height - y >= 2 * len(held)
        beside = not two_rows and not self.board.narrow
        for token, seats in held.items():
            inside.put(0, y, token.label, "shift bold")
            names = fit(", ".join(map(view.voice.who, seats)), 11 if beside else inside.width - 19)
            inside.put(19, y, names, "accent" if view.seat in seats else "text")
            if two_rows:
                y += 1
                inside.put(2, y, fit(MEANINGS[token], inside.width - 2), "muted")
            elif beside:
                inside.put(31, y, fit(MEANINGS[token], inside.width - 31), "muted")
            y += 1
