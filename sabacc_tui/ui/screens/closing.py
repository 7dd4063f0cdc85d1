"""How the night went."""

from textual.app import ComposeResult

from sabacc_tui.games import GAMES
from sabacc_tui.table.frames import NightView
from sabacc_tui.table.standing import place
from sabacc_tui.text import counted, listed, signed
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.play.ledger import draw_fortunes, draw_ledger
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

TALLIES = {
    "hands": "Hands played",
    "won": "Hands won",
    "best_pot": "Biggest win",
    "sabacc": "Sabaccs",
    "array": "Idiot's Arrays",
    "bombed": "Bomb-outs",
}
BRAWL_TALLIES = {"brawls": "Brawls", "brawls_won": "Brawls won"}


class Closing(Page[None]):
    heading = "The night is over"

    def __init__(self, night: NightView) -> None:
        super().__init__()
        self.night = night

    def body(self) -> ComposeResult:
        yield Reckoning(self.night)

    def offered(self) -> list[Key]:
        leave = cantina(self).go_home
        return [Key("enter", "leave", leave), Key("escape", "", leave)]


class Reckoning(Painted):
    def __init__(self, night: NightView) -> None:
        super().__init__()
        self.night = night

    def paint(self, canvas: Canvas) -> None:
        night = self.night
        best = max(night.seated, key=lambda player: player.net)
        me = night.me or best
        winners = listed(f"{fit(player.name, 20)}'s" for player in night.seated if player.net == best.net)
        verdict = "The night is yours!" if night.me and me.net == best.net else f"The night is {winners}."
        canvas.centre(1, (verdict if best.net > 0 else "Nobody is ahead.", "accent bold"))
        if night.me:
            where = f"{place(me, night.seated)} after {counted(night.hands, GAMES[night.game].bout)}"
            canvas.centre(2, (f"You leave with {me.credits:,} credits ({signed(me.net)}), {where}.", "text"))
        tall = len(night.seated) + 3
        ledger = canvas.window(0, 3 + (tall < 11), canvas.width, tall).frame("Final standings")
        draw_ledger(ledger, night, {player.id: player.credits for player in night.players})
        top = 3 + (tall < 11) + tall
        lower = canvas.window(0, top, canvas.width, min(canvas.height - top, 16))
        tallies = lower.window(0, 0, 28, lower.height).frame("Your night" if night.me else best.name)
        rows = ({} if GAMES[night.game].fought else TALLIES) | (BRAWL_TALLIES if me.tally.get("brawls") else {})
        for y, (key, label) in enumerate(rows.items()):
            tallies.put(0, y, label, "muted")
            tallies.right(tallies.width, y, (f"{me.tally.get(key, 0):,}", "text bold"))
        draw_fortunes(lower.window(28, 0, lower.width - 28, lower.height), me, night)
