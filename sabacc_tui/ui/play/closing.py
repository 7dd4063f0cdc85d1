"""How the night went."""

from textual.app import ComposeResult

from sabacc_tui.catalog import GAMES
from sabacc_tui.model.tallies import totals
from sabacc_tui.table.frames import NightView
from sabacc_tui.table.standing import place
from sabacc_tui.text import counted, listed, signed
from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.play.ledger import draw_fortunes, draw_ledger
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted


class Closing(Page[None]):
    heading = "The night is over"

    def __init__(self, night: NightView) -> None:
        super().__init__()
        self.night = night

    def body(self) -> ComposeResult:
        yield NightSummary(self.night)

    def offered(self) -> list[Key]:
        leave = cantina(self).go_home
        return [Key("enter", "leave", leave), Key("escape", "", leave)]


class NightSummary(Painted):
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
        played = [game for name, game in GAMES.items() if name == night.game or name in me.tally]
        rows, counts = {tally.key: tally.label for game in played for tally in game.tallies}, totals(me.tally)
        for y, (key, label) in enumerate(rows.items()):
            tallies.put(0, y, label, "muted")
            tallies.right(tallies.width, y, (f"{counts.get(key, 0):,}", "text bold"))
        draw_fortunes(lower.window(28, 0, lower.width - 28, lower.height), me, night)
