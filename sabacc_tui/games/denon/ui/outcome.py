"""Everybody's hand, turned over."""

from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.posts import SPECIALS
from sabacc_tui.games.denon.rules.rounds import Round, deal
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.felt import fate
from sabacc_tui.text import signed
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.play.board import Pane

COLUMNS = {"Seat": 0, "Deal": 11, "Flash": 17, "Thunder": 41, "Net score": 65}


def _in_brief(played: Round) -> str:
    if played.erased:
        return f"{signed(played.after.net):<4}shift: {played.after.net - played.shift_roll} + d20 {played.shift_roll}"
    cheat = f"Skifter {'seen' if played.status is Status.CAUGHT else signed(played.post.skifter)}"
    card = f"+{played.card_roll}" if played.post.card == "core" else SPECIALS[played.card_roll - 1].title
    parts = [words for words, taken in ((cheat, played.post.skifter), (card, played.post.card)) if taken]
    return f"{signed(played.after.net):<4}{', '.join(parts) or 'no options'}"


class Outcome(Pane[DenonBoard]):
    def paint(self, canvas: Canvas) -> None:
        view = self.board.view
        inside = canvas.frame("Outcome" if view.shown else "Denon Rules")
        if not view.shown:
            words = "Everyone rolls in secret. The outcome shows it all."
            inside.centre(inside.height // 2, (words if view.stake else "Finish nearest to 23 or -23.", "muted"))
            return
        for title, x in COLUMNS.items():
            inside.put(x, 0, title, "muted")
        told = [e for e in view.log if isinstance(e, Awarded | events.Exposed | events.StakesBack)]
        tall = 2 if 2 * len(view.order) + 2 <= inside.height else 1
        for row, (seat, history) in enumerate(view.shown.items()):
            y = 1 + row * tall
            inside.put(0, y, fit(view.voice.who(seat), 10), "accent bold" if seat == view.seat else "text bold")
            inside.put(COLUMNS["Deal"], y, signed(deal(history.dealt).net))
            for played in history.rounds:
                inside.put(COLUMNS[played.name], y, fit(_in_brief(played), 23), "shift" if played.erased else "text")
            inside.write(COLUMNS["Net score"], y, fate(view, seat))
            if tall > 1:
                held = ", ".join([f"Core {history.holding.core}", *(s.title for s in history.holding.specials)])
                if events.Exposed(seat) in told:
                    held += "; a tie exposed the Skifter"
                inside.put(COLUMNS["Deal"], y + 1, fit(held, inside.width - COLUMNS["Deal"]), "muted")
        told = told[1 + tall * len(view.order) - inside.height :]
        for y, event in enumerate(told, inside.height - len(told)):
            inside.centre(y, (event.tell(view.voice), f"{self.board.ink(event)} bold"))
