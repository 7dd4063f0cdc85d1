"""The night's standings."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from sabacc_tui.description.viewpoint import credits_now
from sabacc_tui.model.night import Player
from sabacc_tui.table.frames import NightView
from sabacc_tui.text import counted, listed, ordinal, signed
from sabacc_tui.ui.paint.canvas import Canvas, fit, wrap
from sabacc_tui.ui.paint.charts import draw_balance, sparkline, tone
from sabacc_tui.ui.paint.felt import draw_stack
from sabacc_tui.ui.play.board import Board, Pane

NARROW = 60
SIDEBAR_WIDTH = 34


def draw_ledger(canvas: Canvas, night: NightView, credits: Mapping[str, int]) -> None:
    wide = canvas.width >= NARROW
    digits = max(len(f"{max(credits.values()):,}") + 2, 8 if wide else 6)
    stack = (13 if canvas.width > SIDEBAR_WIDTH else 9) + digits
    net, spark = stack + digits - (2 if wide else 0), 14 if wide else canvas.width - stack - digits - 1
    last = net + spark + 4
    if wide:
        canvas.put(0, 0, "Seat", "muted")
        canvas.right(stack, 0, ("Credits", "muted"))
        canvas.right(net, 0, ("Net", "muted"))
        canvas.put(net + 2, 0, "Over time", "muted")
        canvas.put(last, 0, "Latest", "muted")
    top = max(2 * night.rules.starting_credits, *(max(player.trend, default=0) for player in night.players))
    standings = sorted(
        night.standing, key=lambda player: (player.place, -night.format.lead(player, credits[player.id]))
    )
    for y, player in enumerate(standings, 1 if wide else 0):
        mine, gain = player == night.me, credits[player.id] - player.bought
        canvas.put(0, y, "You" if mine else fit(player.name, stack - digits), "accent bold" if mine else "text")
        canvas.window(0, y, stack, 1).portrays(player.id)
        out = player.place > 1 and night.format.tells_places
        canvas.right(stack, y, (ordinal(player.place), "muted") if out else (f"{credits[player.id]:,}", "text bold"))
        canvas.right(net, y, (signed(gain), tone(gain)))
        if spark > 1:
            canvas.put(net + (2 if wide else 1), y, sparkline(player.trend, spark, top), tone(gain))
        if wide:
            canvas.put(last, y, fit(night.whereabouts(player) or player.last, canvas.width - last), "muted")
    y = len(standings) + 1
    for player in standings:
        if wide and player.rebuys:
            hands = listed(map(str, player.rebuys[-8:]))
            bought = "a buy-in" if player.bot else counted(len(player.rebuys), "rebuy")
            words = f"{player.name}: {bought} of {night.rules.starting_credits:,}"
            y = canvas.paragraph(y, f"{words}, after hand {hands}.", "muted")


def draw_fortunes(canvas: Canvas, player: Player, night: NightView) -> None:
    start = night.rules.starting_credits
    inside = canvas.frame(f"Credits through the night, from {start:,}")
    draw_balance(inside, [credits - start for credits in (*player.trend, player.credits)])


def _draw_stacks(canvas: Canvas, night: NightView, credits: Mapping[str, int]) -> None:
    """Everyone's credits as chips, side by side."""
    inside, most = canvas.frame("Stacks"), max(*credits.values(), night.rules.starting_credits * 5 // 4)
    pitch = inside.width // len(night.standing)
    for place, player in enumerate(night.standing):
        spot = inside.window(place * pitch, 0, pitch, inside.height)
        chips = ceil(credits[player.id] / most * 2 * (spot.height - 1))
        for x in (pitch // 2 - 2, pitch // 2):
            draw_stack(spot, x, spot.height - 2, chips, "accent" if player == night.me else "muted")
        spot.centre(spot.height - 1, ("You" if player == night.me else player.name, "text"))


class Ledger(Pane[Board[Any]]):
    def paint(self, canvas: Canvas) -> None:
        night, credits = self.board.model.standings, credits_now(self.board.frame)
        words = self.board.stakes()
        if night.sabacc_pot and not self.board.game.plays_for_sabacc_pot:
            words = f"{words} The Sabacc pot of {night.sabacc_pot:,} waits for a game that plays for it.".strip()
        lines = [*wrap(words, canvas.width - 4), ""] if words and canvas.width > SIDEBAR_WIDTH else []
        tall = ledger_height(night, canvas.width) + len(lines)
        if (spare := canvas.height - tall) >= 5:
            below = canvas.window(0, tall, canvas.width, spare)
            if night.me and night.hands > 1 and spare >= 7:
                draw_fortunes(below, night.me, night)
            else:
                _draw_stacks(below, night, credits)
            canvas = canvas.window(0, 0, canvas.width, tall)
        inside = canvas.frame(night.progress or night.name)
        for y, line in enumerate(lines):
            inside.put(0, y, line, "accent")
        draw_ledger(inside.window(0, len(lines), inside.width, inside.height - len(lines)), night, credits)


def ledger_height(night: NightView, width: int) -> int:
    """With its frame."""
    if width - 4 < NARROW:
        return len(night.standing) + 2
    return len(night.standing) + 3 + sum(1 for player in night.standing if player.rebuys)
